core_sources += files(
  'affine-tween.c',
  'detour.c',
  'route.c',
  'similarity-tween.c',
  'span.c',
  'transforms.c',
)
