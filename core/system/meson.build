core_sources += files(
  'deflate.c',
  'memory-guard.c',
  'memory.c',
  'threads.c',
)
