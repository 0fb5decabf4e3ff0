core_sources += files(
  'cell-grid.c',
  'cell-means.c',
  'copies.c',
  'copy-map.c',
  'fingerprint.c',
  'path-fingerprint.c',
  'registration.c',
  'summed-area.c',
  'tiles.c',
)
