core_sources += files(
  'affine-tween.c',
  'route.c',
  'similarity-tween.c',
  'span.c',
)
