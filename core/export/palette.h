/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/histogram.h"

#define IB_PALETTE_SIZE 256

typedef struct {
  int n;
  int channels[3][IB_PALETTE_SIZE]; /* red, green and blue, apart so that searching is quick */
} IbPalette;

/* At most `most` colours, and at least one, to stand for the swatches (IbSwatch), which it
 * reorders. If there are no more than that, it has exactly theirs. Otherwise a colour that fills
 * large areas stays exact, and the others are means, unless `adds_colors` is false. */
IbPalette ib_palette_choose(GArray *swatches, int most, gboolean adds_colors);

/* The index of the colour that looks most like that red, green and blue. */
int ib_palette_nearest(const IbPalette *palette, const int channels[3]);
