core_sources += files(
  'difference.c',
  'foreground.c',
  'grid-cut.c',
  'ground.c',
  'inpaint.c',
  'pan.c',
)
