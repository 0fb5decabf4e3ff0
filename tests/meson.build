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
test('debian-root', files('tools/test_debian_root.py'), suite: 'tools', timeout: 300)
test('user-files', files('tools/test_user_files.py'), suite: 'tools', timeout: 300)
if gimp.found()
  # The plug-in's own objects, with a stopwatch that can time a run or hold it at a stage. It is one
  # folder deep, as the plug-in is, so that tools/private-gimp finds the catalogues.
  timed_plugin = executable(
    'inbetween-timed',
    'gimp/stopwatch.c',
    objects: plugin.extract_objects(plugin_sources),
    dependencies: plugin_dependencies,
  )
  subdir('gimp')
endif
