core_dependencies = [
  dependency('glib-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('gio-2.0', include_type: 'system'),
  dependency('babl-0.1', 'babl', include_type: 'system'),
  dependency('cairo', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  dependency('pango', version: '>= 1.50', include_type: 'system'),
  dependency('libwebp', include_type: 'system'),
  dependency('libwebpmux', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  dependency('intl'),
  cc.find_library('m', required: false),
  # Only cglm's inline functions are used, since GIMP's bundles do not ship its library.
  dependency('cglm', include_type: 'system').partial_dependency(includes: true, compile_args: true),
]

# Each folder may include those before it.
core_sources = []
subdir('system')
subdir('geom')
subdir('image')
subdir('names')
subdir('model')
subdir('provenance')
subdir('document')
subdir('read/classify')
subdir('read')
subdir('ink')
subdir('art')
subdir('motion')
subdir('strokes/align')
subdir('strokes/match')
subdir('strokes/morph')
subdir('synthesis')
subdir('render')
subdir('pixels/edges')
subdir('pixels/flow')
subdir('pixels/ground')
subdir('pixels/layers')
subdir('pixels/objects')
subdir('rig')
subdir('plan')
subdir('export')
subdir('edit')

top = include_directories('..')
core = declare_dependency(
  link_with: static_library('core', core_sources, include_directories: top, dependencies: core_dependencies),
  include_directories: top,
  dependencies: core_dependencies,
)
