/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/histogram.h"

#define IB_PALETTE_SIZE 256

typedef struct {
  int n;
  gboolean is_exact;                /* it has every colour that it was chosen for */
  guint8 bands[IB_PALETTE_SIZE];    /* the colour stands for shading that would show steps */
  int channels[3][IB_PALETTE_SIZE]; /* red, green and blue, apart so that searching is quick */
} IbPalette;

static inline IbRgb ib_palette_color(const IbPalette *palette, int index) {
  return (IbRgb)palette->channels[0][index] << 16 | palette->channels[1][index] << 8 |
         palette->channels[2][index];
}

/* The perceptual size of a squared difference in red, green and blue. */
static inline int ib_color_error(int red, int green, int blue) {
  return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

/* Quantises the swatches (IbSwatch), which it reorders, to between 1 and `most` colours. If there
 * are no more swatches than that, the palette has exactly their colours. Otherwise each entry is
 * the mean of its swatches, or the commonest if that is at least half of them or `adds_colors` is
 * false. Nothing then counts as banding either, since dither adds colours to the eye. */
IbPalette ib_palette_choose(GArray *swatches, int most, gboolean adds_colors);

/* The index of the colour that looks most like that red, green and blue. */
int ib_palette_nearest(const IbPalette *palette, const int channels[3]);

/* The mean ib_color_error() of the swatches, weighted as they are when a palette is chosen. */
double ib_palette_error(const IbPalette *palette, const GArray *swatches);
