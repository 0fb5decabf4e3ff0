has_thread_sanitizer = get_option('b_sanitize') == 'thread'
if has_thread_sanitizer
  shim = static_library('glib-shim', 'threads/glib-shim.c', dependencies: core_dependencies)
  core = declare_dependency(dependencies: [core, dependency('dl')], link_whole: shim)
endif

subdir('core')
subdir('fuzz')
subdir('threads')
test('check-sources', files('lint/test_check_sources.py'), suite: 'tools')
if gimp.found()
  subdir('gimp')
endif
