/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/histogram.h"

#define IB_PALETTE_SIZE 256

typedef struct {
  int n;
  int channels[3][IB_PALETTE_SIZE]; /* red, green and blue, apart so that searching is quick */
} IbPalette;

/* Quantises the swatches (IbSwatch), which it reorders, to between 1 and `most` colours. If there
 * are no more swatches than that, the palette has exactly their colours. Otherwise each entry is
 * the mean of its swatches, or the commonest if that is at least half of them or `adds_colors` is
 * false. */
IbPalette ib_palette_choose(GArray *swatches, int most, gboolean adds_colors);

/* The index of the colour that looks most like that red, green and blue. */
int ib_palette_nearest(const IbPalette *palette, const int channels[3]);
