core_sources += files(
  'document.c',
  'keys.c',
  'playback.c',
  'read.c',
  'times.c',
  'track-flags.c',
  'write-document.c',
  'write-names.c',
  'write-routes.c',
  'write-times.c',
  'write-tracks.c',
  'write.c',
)
