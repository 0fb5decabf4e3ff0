/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/indexer.h"

#include "core/geom/dither.h"

#define NEAREST_BITS 17
#define MIX_BITS 14

/* The dither pattern's side is 2 to the power of these. The small pattern costs much less in LZW,
 * and its four shades are enough to hide bands. */
#define SMALL_PATTERN 1
#define LARGE_PATTERN 2

/* Indices whose colours average to one colour, darkest first. */
typedef struct {
  IbRgb color;
  guint8 shades[1 << 2 * LARGE_PATTERN];
} Mix;

struct IbIndexer {
  IbPalette palette;
  gboolean dithers_all;

  /* Direct-mapped caches. An entry of the first is a colour, and its index in the low byte. */
  guint32 nearest[1 << NEAREST_BITS];
  Mix mixes[1 << MIX_BITS];
};

IbIndexer *ib_indexer_new(const IbPalette *palette, gboolean dithers_all) {
  IbIndexer *indexer = g_new(IbIndexer, 1);
  indexer->palette = *palette;
  indexer->dithers_all = dithers_all;
  guint32 black = ib_palette_nearest(palette, (int[3]){0});
  for (gsize i = 0; i < G_N_ELEMENTS(indexer->nearest); i++)
    indexer->nearest[i] = black;
  for (gsize i = 0; i < G_N_ELEMENTS(indexer->mixes); i++)
    indexer->mixes[i].color = IB_NO_RGB;
  return indexer;
}

void ib_indexer_free(IbIndexer *indexer) {
  g_free(indexer);
}

const IbPalette *ib_indexer_palette(const IbIndexer *indexer) {
  return &indexer->palette;
}

int ib_indexer_nearest(IbIndexer *indexer, IbRgb color) {
  guint32 *entry = &indexer->nearest[ib_rgb_hash(color, NEAREST_BITS)];
  if (*entry >> 8 != color) {
    int wanted[3] = {ib_rgb_channel(color, 0), ib_rgb_channel(color, 1), ib_rgb_channel(color, 2)};
    *entry = color << 8 | ib_palette_nearest(&indexer->palette, wanted);
  }
  return (int)(*entry & 255);
}

static int lightness(const IbPalette *palette, int index) {
  return 3 * palette->channels[0][index] + 6 * palette->channels[1][index] +
         palette->channels[2][index];
}

/* Knoll's pattern dither: each shade compensates for the error of those before it. The large
 * pattern uses only half the error, as a colour that no mix can reach would otherwise be speckled
 * with distant ones. */
static void mix_shades(IbIndexer *indexer, int pattern, Mix *mix) {
  const IbPalette *palette = &indexer->palette;
  int error[3] = {0};
  for (int i = 0; i < 1 << 2 * pattern; i++) {
    IbRgb aim = 0;
    for (int c = 0; c < 3; c++)
      aim = aim << 8 | CLAMP(ib_rgb_channel(mix->color, c) + error[c] / pattern, 0, 255);
    int index = ib_indexer_nearest(indexer, aim), slot = i;
    for (int c = 0; c < 3; c++)
      error[c] += ib_rgb_channel(mix->color, c) - palette->channels[c][index];
    for (; slot > 0 && lightness(palette, mix->shades[slot - 1]) > lightness(palette, index);
         slot--)
      mix->shades[slot] = mix->shades[slot - 1];
    mix->shades[slot] = index;
  }
}

int ib_indexer_look_up(IbIndexer *indexer, IbRgb color, int x, int y) {
  int nearest = ib_indexer_nearest(indexer, color);
  if (!indexer->dithers_all && !indexer->palette.bands[nearest])
    return nearest;
  int pattern = indexer->dithers_all ? LARGE_PATTERN : SMALL_PATTERN;
  Mix *mix = &indexer->mixes[ib_rgb_hash(color, MIX_BITS)];
  if (mix->color != color) {
    mix->color = color;
    mix_shades(indexer, pattern, mix);
  }
  return mix->shades[ib_dither_rank(x, y, pattern)];
}
