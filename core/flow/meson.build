core_sources += files(
  'flow.c',
)
