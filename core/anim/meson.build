core_sources += files(
  'animation.c',
  'in-place.c',
  'inspect.c',
  'pipeline.c',
  'plan.c',
  'spans.c',
)
