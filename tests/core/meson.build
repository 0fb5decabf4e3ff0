fixture = static_library('fixture', 'art.c', 'documents.c', 'fixture.c', dependencies: core)
fixture = static_library('fixture', 'documents.c', 'figures.c', 'fixture.c', dependencies: core)

core_tests = [
  'cast',
  'correction',
  'document',
  'document-input',
  'geom',
  'ink',
  'laws',
  'motion',
  'names',
  'pairing',
  'preview',
  'render',
  'shapes',
  'solvers',
  'spline',
  'posing',
  'preview',
  'render',
  'skinning',
  'timing',
  'travel',
  'unequal',
]

foreach name : core_tests
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: core, link_with: fixture),
    env: {'G_TEST_SRCDIR': meson.current_source_dir()},
    suite: 'core',
    protocol: 'tap',
    timeout: 120,
  )
endforeach
