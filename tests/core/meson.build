fixture = static_library('fixture', 'fixture.c', dependencies: core)

core_tests = [
  'geom',
  'ink',
]

foreach name : core_tests
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: core, link_with: fixture),
    suite: 'core',
    protocol: 'tap',
    timeout: 120,
  )
endforeach
