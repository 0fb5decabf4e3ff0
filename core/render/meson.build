core_sources += files(
  'canvas.c',
  'marks.c',
  'overlay.c',
  'painter.c',
  'stage.c',
)
