core_sources += files(
  'document.c',
  'ensemble.c',
  'imported.c',
  'keys.c',
  'modes.c',
  'parts.c',
  'read.c',
  'retouched.c',
  'shots.c',
)
