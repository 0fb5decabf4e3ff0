core_sources += files(
  'canvas.c',
  'cubic.c',
  'encoder.c',
  'flow.c',
  'marks.c',
  'overlay.c',
  'painter.c',
  'projector.c',
  'reduce.c',
  'sampler.c',
  'stage.c',
  'warp.c',
)
