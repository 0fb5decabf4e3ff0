has_thread_sanitizer = get_option('b_sanitize') == 'thread'
# The shim and its test are declared in every build, so that clang-tidy knows how to compile them.
shim = static_library(
  'glib-shim',
  'threads/glib-shim.c',
  dependencies: core_dependencies,
  build_by_default: false,
)
if has_thread_sanitizer
  core = declare_dependency(dependencies: [core, dependency('dl')], link_whole: shim)
endif

subdir('core')
subdir('fuzz')
subdir('threads')
test('check-sources', files('lint/test_check_sources.py'), suite: 'tools')
if gimp.found()
  subdir('gimp')
endif
