core_sources += files(
  'document.c',
  'keys.c',
  'modes.c',
  'read.c',
  'times.c',
  'write-document.c',
  'write-names.c',
  'write-times.c',
  'write.c',
)
