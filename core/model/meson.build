core_sources += files(
  'drawing.c',
  'easing.c',
  'pixels.c',
  'renaming.c',
  'report.c',
  'scene.c',
  'settings.c',
  'snapshot.c',
  'stroke.c',
  'style.c',
  'timing.c',
)
