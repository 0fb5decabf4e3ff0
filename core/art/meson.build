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
  'paper.c',
  'retouched.c',
  'shots.c',
)
