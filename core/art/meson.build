core_sources += files(
  'art-kind.c',
  'cards.c',
  'cels.c',
  'figure.c',
  'sheets.c',
)
