/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/indexer.h"

#include <string.h>

#include "core/geom/dither.h"

#define CACHE_BITS 18

/* The dither pattern is 4 pixels square, and has a shade for each. */
#define PATTERN_BITS 2
#define SHADES (1 << 2 * PATTERN_BITS)

/* Indices whose colours average to one colour, darkest first. */
typedef struct {
  IbRgb color;
  guint8 shades[SHADES];
} Mix;

struct IbIndexer {
  IbPalette palette;
  gboolean dithers;
  Mix cache[1 << CACHE_BITS];
};

IbIndexer *ib_indexer_new(const IbPalette *palette, gboolean dithers) {
  IbIndexer *indexer = g_new(IbIndexer, 1);
  indexer->palette = *palette;
  indexer->dithers = dithers;
  for (gsize i = 0; i < G_N_ELEMENTS(indexer->cache); i++)
    indexer->cache[i].color = IB_NO_RGB;
  return indexer;
}

void ib_indexer_free(IbIndexer *indexer) {
  g_free(indexer);
}

static int lightness(const IbPalette *palette, int index) {
  return 3 * palette->channels[0][index] + 6 * palette->channels[1][index] +
         palette->channels[2][index];
}

/* Knoll's pattern dither: each shade compensates for the error of those before it. Only half the
 * error is used, as a colour that no mix can reach would otherwise be speckled with distant
 * ones. */
static void mix_shades(const IbPalette *palette, const int wanted[3], guint8 *shades) {
  int error[3] = {0};
  for (int i = 0; i < SHADES; i++) {
    int aim[3];
    for (int c = 0; c < 3; c++)
      aim[c] = CLAMP(wanted[c] + error[c] / 2, 0, 255);
    int index = ib_palette_nearest(palette, aim), slot = i;
    for (int c = 0; c < 3; c++)
      error[c] += wanted[c] - palette->channels[c][index];
    for (; slot > 0 && lightness(palette, shades[slot - 1]) > lightness(palette, index); slot--)
      shades[slot] = shades[slot - 1];
    shades[slot] = index;
  }
}

IbIndex ib_indexer_look_up(IbIndexer *indexer, IbRgb color, int x, int y) {
  if (color == IB_NO_RGB)
    return IB_CLEAR;
  Mix *mix = &indexer->cache[ib_rgb_hash(color, CACHE_BITS)];
  if (mix->color != color) {
    int wanted[3] = {ib_rgb_channel(color, 0), ib_rgb_channel(color, 1), ib_rgb_channel(color, 2)};
    mix->color = color;
    if (indexer->dithers)
      mix_shades(&indexer->palette, wanted, mix->shades);
    else
      memset(mix->shades, ib_palette_nearest(&indexer->palette, wanted), sizeof mix->shades);
  }
  return mix->shades[ib_dither_rank(x, y, PATTERN_BITS)];
}
