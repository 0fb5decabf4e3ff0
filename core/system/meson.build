core_sources += files(
  'memory-guard.c',
  'memory.c',
  'threads.c',
)
