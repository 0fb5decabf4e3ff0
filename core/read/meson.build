core_sources += files(
  'cast.c',
  'copy-words.c',
  'correction.c',
  'look.c',
  'names.c',
  'owners.c',
  'parts.c',
  'read.c',
  'roles.c',
  'tags.c',
)
