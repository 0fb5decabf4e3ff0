core_sources += files(
  'alignment.c',
  'contour.c',
  'elastic.c',
  'score.c',
)
