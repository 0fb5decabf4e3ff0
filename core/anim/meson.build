core_sources += files(
  'animation.c',
  'figures.c',
  'in-place.c',
  'inspect.c',
  'levels.c',
  'pictures.c',
  'pipeline.c',
  'plan.c',
  'reel.c',
  'spans.c',
  'strokes.c',
  'travel.c',
)
