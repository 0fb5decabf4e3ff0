core_sources += files(
  'exemplar.c',
  'shift-map.c',
  'synthesis.c',
)
