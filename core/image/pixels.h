/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <babl/babl.h>

#include "core/geom/digest.h"
#include "core/geom/rect.h"
#include "core/image/color.h"

/* A rectangle of pixels, placed on the canvas, in a babl format whose last channel is alpha. Layers
 * stay in their own format, which is up to four times smaller than IbColor. Shared, and not
 * changed once it is. */
typedef struct {
  IbRect rect;
  const Babl *format;
  gsize pixel_size;
  const Babl *to_color, *from_color;
  guint8 *data;
} IbPixels;

/* The format of IbColor, in the colour space of `format`. */
const Babl *ib_color_format(const Babl *format);

/* Transparent. `rect` must not be empty. */
IbPixels *ib_pixels_new(IbRect rect, const Babl *format);

/* These two pass NULL through, which everywhere stands for no pixels. */
IbPixels *ib_pixels_ref(IbPixels *pixels);
void ib_pixels_unref(IbPixels *pixels);

static inline guint8 *ib_pixels_at(const IbPixels *pixels, int x, int y) {
  return pixels->data + ib_rect_index(pixels->rect, x, y) * pixels->pixel_size;
}

/* Converts `n` pixels of a row, which must lie within the rectangle. */
void ib_pixels_get(const IbPixels *pixels, int x, int y, int n, IbColor *colors);
void ib_pixels_set(IbPixels *pixels, int x, int y, int n, const IbColor *colors);

/* The colours of any `area`, row by row, transparent outside the pixels. */
IbColor *ib_pixels_colors(const IbPixels *pixels, IbRect area);

/* A copy in another format. */
IbPixels *ib_pixels_convert(const IbPixels *pixels, const Babl *format);

/* Copies what the two have in common. Their formats must be the same. */
void ib_pixels_paste(IbPixels *pixels, const IbPixels *source);

/* A new reference to the pixels without their transparent margin; NULL if that is all of them. */
IbPixels *ib_pixels_trim(IbPixels *pixels);

/* Whether every pixel of `area` is there and opaque. */
gboolean ib_pixels_cover(const IbPixels *pixels, IbRect area);

/* Whether all pixels are one colour. */
gboolean ib_pixels_are_blank(const IbPixels *pixels);

gboolean ib_pixels_equal(const IbPixels *a, const IbPixels *b);

/* Whether one is just the other in another place. */
gboolean ib_pixels_are_moved(const IbPixels *a, const IbPixels *b);

/* A hash of the place and the bytes, to notice changes. It is stored in images: keep it as is. */
IbDigest ib_pixels_hash(const IbPixels *pixels);

/* Adds the pixels, which may be NULL, with their format. For one run only. */
static inline IbDigest ib_digest_pixels(IbDigest digest, const IbPixels *pixels) {
  return ib_digest_word(ib_digest_word(digest, ib_pixels_hash(pixels)),
                        pixels ? (guintptr)pixels->format : 0);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPixels, ib_pixels_unref)
