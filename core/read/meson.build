core_sources += files(
  'document.c',
  'keys.c',
  'modes.c',
  'playback.c',
  'read.c',
  'times.c',
  'write-document.c',
  'write-names.c',
  'write-times.c',
  'write-tracks.c',
  'write.c',
)
