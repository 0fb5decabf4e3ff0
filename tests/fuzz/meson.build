laws = static_library('laws', 'laws.c', dependencies: core)

foreach name : ['document', 'names', 'stored', 'svg', 'transcript']
  source = 'fuzz-' + name + '.c'
  test(
    'corpus-' + name,
    executable('replay-' + name, source, 'replay.c', dependencies: core, link_with: [laws, fixture]),
    args: meson.current_source_dir() / 'corpus' / name,
    suite: 'core',
    protocol: 'tap',
    timeout: 120,
  )
  if get_option('fuzzers')
    executable(
      'fuzz-' + name,
      source,
      dependencies: core,
      link_whole: laws,
      link_with: fixture,
      link_args: '-fsanitize=fuzzer',
    )
  endif
endforeach
