/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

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
} IbSwatch;

/* A colour histogram in a hash table of fixed size. Beyond about 100,000 colours, similar ones
 * share a bin, which is named by the commonest of them. */
typedef struct IbHistogram IbHistogram;

IbHistogram *ib_histogram_new(void);
void ib_histogram_free(IbHistogram *histogram);

/* The weight must be over 0. */
void ib_histogram_add(IbHistogram *histogram, IbRgb color, double weight);

/* The colours, as IbSwatch. */
GArray *ib_histogram_swatches(const IbHistogram *histogram);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbHistogram, ib_histogram_free)
