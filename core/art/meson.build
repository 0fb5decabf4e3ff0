core_sources += files(
  'art-kind.c',
  'art.c',
  'breakdowns.c',
  'cards.c',
  'cels.c',
  'figure.c',
  'imported.c',
  'keys.c',
  'overrides.c',
  'retouched.c',
  'sheets.c',
  'shots.c',
)
