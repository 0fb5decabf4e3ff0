# These parts of the interface have threads, and need no GTK.
workers = files('../../ui/editor/worker.c', '../../ui/previewer.c', '../../ui/trial-export.c')

test(
  'threads',
  executable('test-threads', 'test-threads.c', workers, dependencies: core, link_with: fixture),
  suite: 'core',
  protocol: 'tap',
  timeout: 120,
)

test_shim = executable('test-shim', 'test-shim.c', dependencies: core, build_by_default: false)
if has_thread_sanitizer
  test('shim', test_shim, suite: 'core', protocol: 'tap')
endif
