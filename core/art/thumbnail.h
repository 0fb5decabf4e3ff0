/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"
#include "core/model/track-art.h"

/* A small, blurred picture of a posed key's pieces or strokes, by which two keys are compared. The
 * blur is in proportion to the art, so thin lines match after they have been resampled. */
typedef struct {
  IbRaster *raster; /* the colours are as seen: see ib_color_as_seen() */
  IbPoint origin;   /* of the raster, on the canvas */
  float cell;       /* the width of its pixels on the canvas */
  float size;       /* the diagonal of the art's bounding box */
  float area;       /* of the paint, in square pixels of the canvas */
  IbAffine frame;   /* on the canvas: see ib_moments_frame() */
} IbKeyThumbnail;

/* Returns NULL if the key has no art. */
IbKeyThumbnail *ib_key_thumbnail_new(const IbKeyArt *key);
void ib_key_thumbnail_free(IbKeyThumbnail *thumbnail);

/* The colour at a point of the canvas. */
static inline IbColor ib_key_thumbnail_at(const IbKeyThumbnail *thumbnail, IbPoint point) {
  return ib_raster_sample(thumbnail->raster,
                          ib_scale(ib_sub(point, thumbnail->origin), 1 / thumbnail->cell));
}

/* How unlike two colours of thumbnails are. Coverage counts for more than hue. */
static inline float ib_key_thumbnail_misfit(IbColor a, IbColor b) {
  return fabsf(a.a - b.a) + ib_color_max_norm(ib_color_sub(a, b)) / 2;
}
