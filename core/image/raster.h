/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* A rectangle of float colours, row by row. */
typedef struct {
  IbRect rect;
  IbColor *colors;
} IbRaster;

/* Returns a transparent raster. */
IbRaster *ib_raster_new(IbRect rect);
IbRaster *ib_raster_copy(const IbRaster *raster);

/* Returns a new raster of any `area` of the pixels, which is transparent outside them. */
IbRaster *ib_raster_of(const IbPixels *pixels, IbRect area);
void ib_raster_free(IbRaster *raster);

static inline IbColor *ib_raster_at(const IbRaster *raster, int x, int y) {
  return raster->colors + ib_rect_index(raster->rect, x, y);
}

/* The colour at (x, y), clamped to the edge of the raster. */
static inline IbColor ib_raster_nearest(const IbRaster *raster, int x, int y) {
  IbRect rect = raster->rect;
  return *ib_raster_at(raster, CLAMP(x, rect.x, rect.x + rect.width - 1),
                       CLAMP(y, rect.y, rect.y + rect.height - 1));
}

/* Samples bilinearly, with pixel centres at half-integers, clamped to the edge. */
static inline IbColor ib_raster_sample(const IbRaster *raster, IbPoint point) {
  IbSquare at = ib_rect_square(raster->rect, point);
  const IbColor *top = raster->colors + at.index, *bottom = top + at.down;
  IbColorVector above = ib_color_vector(top) * (1 - at.across) +
                        ib_color_vector(top + at.right) * at.across,
                below = ib_color_vector(bottom) * (1 - at.across) +
                        ib_color_vector(bottom + at.right) * at.across;
  return ib_vector_color(above * (1 - at.below) + below * at.below);
}

/* Returns a new raster that is downsampled by a 2 by 2 box filter, so that all coordinates are
 * halved, and then grown by `margin` pixels on every side. */
IbRaster *ib_raster_halve(const IbRaster *raster, int margin);

/* Fills one row of such a raster. */
void ib_raster_halve_row(const IbRaster *raster, IbRaster *half, int y);

/* A binomial blur over 3 by 3 pixels, for a raster that has a transparent margin. */
void ib_raster_blur(IbRaster *raster);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbRaster, ib_raster_free)
