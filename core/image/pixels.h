/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <babl/babl.h>

#include "core/geom/digest.h"
#include "core/geom/rect.h"
#include "core/image/color.h"

/* Pixels and colours, and what can be measured in one picture with no knowledge of keys or paths.
 *
 * - Storage: IbPixels keeps a layer in its own babl format, and is read a row at a time as the
 *   linear premultiplied colours of color.h. picture.h adds a layer's opacity and mode.
 * - Looks: blend.h has the layer modes, and filter.h, color-table.h and color-tools.h a group's
 *   filters.
 * - Sampling: raster.h holds float colours, texture.h is a mipmap of those, and reduce.h
 *   downsamples for the screen with a box filter.
 * - Analysis: paper.h estimates the background of a scan or an opaque layer, matting.h separates
 *   the drawing from it by difference matting, and descriptor.h summarises a drawing by its colour
 *   histogram and its shape. moments.h measures a region, and pixel-art.h tells pixel art from
 *   other pictures. */

/* A rectangle of pixels in canvas coordinates, in a babl format whose last channel is alpha. Layers
 * stay in their own format, which is up to four times smaller than IbColor. It is reference
 * counted, and must not be changed once it is shared. */
typedef struct {
  IbRect rect;
  const Babl *format;
  gsize pixel_size;
  const Babl *to_color, *from_color;
  guint8 *data;
} IbPixels;

/* The format of IbColor, in the colour space of `format`. */
const Babl *ib_color_format(const Babl *format);

/* Returns transparent pixels. `rect` must not be empty. */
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

/* The colour of one pixel, which is transparent outside the rectangle. */
static inline IbColor ib_pixels_color(const IbPixels *pixels, int x, int y) {
  IbColor color = {0};
  if (ib_rect_has(pixels->rect, x, y))
    ib_pixels_get(pixels, x, y, 1, &color);
  return color;
}

/* Returns the colours of any `area`, row by row, which are transparent outside the pixels. Free
 * them with g_free(). */
IbColor *ib_pixels_colors(const IbPixels *pixels, IbRect area);

/* A copy in another format. */
IbPixels *ib_pixels_convert(const IbPixels *pixels, const Babl *format);

/* Copies `source` into `pixels` where their rectangles overlap. Their formats must be the same. */
void ib_pixels_paste(IbPixels *pixels, const IbPixels *source);

/* A new reference to the pixels without their transparent margin; NULL if that is all of them. */
IbPixels *ib_pixels_trim(IbPixels *pixels);

/* Whether every pixel of `area` lies within `pixels` and is opaque. FALSE for NULL. */
gboolean ib_pixels_cover(const IbPixels *pixels, IbRect area);

/* Whether all pixels are one colour. TRUE for NULL. */
gboolean ib_pixels_are_blank(const IbPixels *pixels);

gboolean ib_pixels_equal(const IbPixels *a, const IbPixels *b);

/* Whether the two have the same contents at different positions. */
gboolean ib_pixels_are_moved(const IbPixels *a, const IbPixels *b);

/* A hash of the position and the bytes, to detect changes. Images store it, so it must not change
 * between releases. */
IbDigest ib_pixels_hash(const IbPixels *pixels);

/* Hashes the pixels, which may be NULL, with their format. The result depends on the format's
 * address, so it must not be stored. */
static inline IbDigest ib_digest_pixels(IbDigest digest, const IbPixels *pixels) {
  return ib_digest_word(ib_digest_word(digest, ib_pixels_hash(pixels)),
                        pixels ? (guintptr)pixels->format : 0);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPixels, ib_pixels_unref)
