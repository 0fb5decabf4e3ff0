core_sources += files(
  'edge-map.c',
  'edge-patch.c',
  'novelty.c',
)
