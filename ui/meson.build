ui_dependencies = [core, dependency('gtk+-3.0', include_type: 'system')]

ui_sources = files(
  'checkerboard.c',
  'frame-view.c',
  'item-list.c',
  'item-row.c',
  'labels.c',
  'notices.c',
  'player.c',
  'previewer.c',
  'problem-outlines.c',
  'sheet-preview.c',
  'thumbnail.c',
  'trial-export.c',
)

subdir('editor')

ui = declare_dependency(
  link_with: static_library('ui', ui_sources, dependencies: ui_dependencies),
  dependencies: ui_dependencies,
)
