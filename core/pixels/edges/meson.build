core_sources += files(
  'edge-map.c',
  'edge-patch.c',
  'edge-sample.c',
  'novelty.c',
)
