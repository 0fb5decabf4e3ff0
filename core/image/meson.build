core_sources += files(
  'color-stats.c',
  'color.c',
  'descriptor.c',
  'matting.c',
  'moments.c',
  'paper.c',
  'pixel-art.c',
  'pixels.c',
  'raster.c',
  'reduce.c',
  'resample.c',
  'texture.c',
)
