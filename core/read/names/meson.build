core_sources += files(
  'copy-words.c',
  'frame-words.c',
  'names.c',
  'tags.c',
)
