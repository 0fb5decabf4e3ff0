core_sources += files(
  'cell-grid.c',
  'copies.c',
  'fingerprint.c',
  'path-fingerprint.c',
  'registration.c',
  'summed-area.c',
  'tiles.c',
)
