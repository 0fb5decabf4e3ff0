core_sources += files(
  'alignment.c',
  'contour.c',
  'elastic.c',
  'proposals.c',
  'score.c',
)
