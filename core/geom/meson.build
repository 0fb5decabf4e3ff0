core_sources += files(
  'corners.c',
  'coverage.c',
  'curve-fit.c',
  'curve.c',
  'heap.c',
  'line-index.c',
  'line.c',
  'measure.c',
  'point-tree.c',
  'rect.c',
  'similarity.c',
  'springs.c',
)
