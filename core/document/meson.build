core_sources += files(
  'check-tracks.c',
  'check.c',
  'color.c',
  'image-changes.c',
  'item-ids.c',
  'load.c',
  'new-keys.c',
  'references.c',
  'schema.c',
  'settings.c',
  'store.c',
  'text.c',
)
