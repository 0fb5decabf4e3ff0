/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* 8-bit sRGB as 0xRRGGBB, or IB_NO_RGB. */
typedef guint32 IbRgb;
#define IB_NO_RGB ((IbRgb)1 << 24)

/* An 8-bit RGBA pixel as a GIF shows it, which is either opaque or transparent. */
static inline IbRgb ib_rgb_of(const guint8 *pixel) {
  return pixel[3] < 128 ? IB_NO_RGB : (IbRgb)pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static inline int ib_rgb_channel(IbRgb color, int channel) {
  return (int)(color >> (16 - 8 * channel) & 255);
}

/* A slot for the colour in a table of 2 to the power of `bits`. */
static inline guint ib_rgb_hash(IbRgb color, int bits) {
  return color * 0x9e3779b1u >> (32 - bits);
}

/* One bin of a histogram. */
typedef struct {
  IbRgb color;
  double weight;
  double smooth; /* how much of the weight lies in smooth shading, where steps would show */
} IbSwatch;

/* A colour histogram in a hash table of fixed size. Once that is half full, similar colours
 * share a bin, which is named by the commonest of them. */
typedef struct IbHistogram IbHistogram;

/* The table has 2 to the power of `bits` slots. */
IbHistogram *ib_histogram_new(int bits);
void ib_histogram_free(IbHistogram *histogram);

/* The weight must be over 0. */
void ib_histogram_add(IbHistogram *histogram, IbSwatch swatch);

/* Adds `n` pixels of an 8-bit frame from (x, y), each with its own weight. Those that are
 * transparent or have no weight are left out. */
void ib_histogram_add_row(IbHistogram *histogram, const IbPixels *frame, int x, int y, int n,
                          const guint16 *weights);

/* The colours, as IbSwatch. */
GArray *ib_histogram_swatches(const IbHistogram *histogram);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbHistogram, ib_histogram_free)
