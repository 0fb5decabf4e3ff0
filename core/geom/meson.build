core_sources += files(
  'corners.c',
  'coverage.c',
  'curve-fit.c',
  'curve.c',
  'line.c',
  'measure.c',
  'rect.c',
)
