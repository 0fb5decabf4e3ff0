fixture = static_library('fixture', 'art.c', 'cartoon.c', 'classifications.c', 'documents.c', 'figures.c', 'fixture.c', 'flat-figures.c', 'flows.c', 'large-figure.c', 'paint.c', 'pictures.c', 'scenes.c', 'staging.c', dependencies: core)

core_tests = [
  'breakdowns',
  'camera',
  'candidates',
  'classification',
  'copies',
  'conflicts',
  'correction',
  'dashes',
  'document',
  'document-input',
  'edges',
  'edit',
  'edit-bones',
  'edit-camera',
  'edit-pen',
  'edit-strokes',
  'edit-text',
  'edit-track-order',
  'edit-tracks',
  'edit-figures',
  'imported',
  'fixtures',
  'export',
  'flat-bends',
  'flat-styles',
  'flow',
  'geom',
  'ink',
  'ink-dashes',
  'footage',
  'ground',
  'laws',
  'layers',
  'likeness',
  'limbs',
  'distortion',
  'girth',
  'pieces',
  'min-cut',
  'limits',
  'cache',
  'motion',
  'names',
  'objects',
  'pairing',
  'paper',
  'pixel-art',
  'pixel-flow',
  'pixel-art-detection',
  'placement',
  'playback',
  'posing',
  'preview',
  'problems',
  'provenance',
  'readings',
  'render',
  'repeatability',
  'rest',
  'round-trip',
  'scene',
  'scene-laws',
  'settings',
  'shape-laws',
  'shapes',
  'skinning',
  'solvers',
  'spline',
  'timing',
  'track-document',
  'tracks',
  'travel',
  'unequal',
  'unnamed',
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

benchmark(
  'prepare',
  executable('bench-prepare', 'bench-prepare.c', dependencies: core, link_with: fixture),
  timeout: 120,
  verbose: true,
)

benchmark(
  'flow',
  executable('bench-flow', 'bench-flow.c', dependencies: core, link_with: fixture),
  timeout: 120,
  verbose: true,
)

benchmark(
  'editor',
  executable('bench-editor', 'bench-editor.c', dependencies: core, link_with: fixture),
  timeout: 120,
  verbose: true,
)

if host_machine.system() == 'linux'
  benchmark(
    'growth',
    executable('bench-growth', 'bench-growth.c', dependencies: core, link_with: fixture),
    timeout: 600,
    verbose: true,
  )
endif
