core_sources += files(
  'completion.c',
  'depth-order.c',
  'layers.c',
  'limbs.c',
  'outline.c',
  'segment-pairs.c',
  'segments.c',
)
