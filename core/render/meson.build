core_sources += files(
  'canvas.c',
  'marks.c',
  'overlay.c',
  'painter.c',
  'projector.c',
  'reduce.c',
  'stage.c',
  'warp.c',
)
