/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* A rectangle of colours, row by row. */
typedef struct {
  IbRect rect;
  IbColor *colors;
} IbRaster;

/* Transparent. */
IbRaster *ib_raster_new(IbRect rect);

/* Any `area` of the pixels, transparent outside them. */
IbRaster *ib_raster_of(const IbPixels *pixels, IbRect area);
void ib_raster_free(IbRaster *raster);

static inline IbColor *ib_raster_at(const IbRaster *raster, int x, int y) {
  return raster->colors + ib_rect_index(raster->rect, x, y);
}

/* The colour at (x, y), or at the nearest pixel that there is. */
static inline IbColor ib_raster_nearest(const IbRaster *raster, int x, int y) {
  IbRect rect = raster->rect;
  return *ib_raster_at(raster, CLAMP(x, rect.x, rect.x + rect.width - 1),
                       CLAMP(y, rect.y, rect.y + rect.height - 1));
}

/* Bilinear, with pixels' centres at the halves. The outermost pixels go on for ever. */
IbColor ib_raster_sample(const IbRaster *raster, IbPoint point);

/* At half the size, so that what lay at a point lies at half of it, with `margin` more pixels on
 * every side. */
IbRaster *ib_raster_halve(const IbRaster *raster, int margin);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbRaster, ib_raster_free)
