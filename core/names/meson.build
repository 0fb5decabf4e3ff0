core_sources += files(
  'gimp-words.c',
  'names.c',
  'tags.c',
  'times.c',
)
