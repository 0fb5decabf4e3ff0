core_sources += files(
  'alignment.c',
  'cell-grid.c',
  'cell-means.c',
  'copies.c',
  'copy-map.c',
  'fingerprint.c',
  'path-fingerprint.c',
  'recorded-pixels.c',
  'registration.c',
  'summed-area.c',
  'three-way-merge.c',
)
