/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/provenance/cell-grid.h"

/* Tells an in-between that the user has retouched from one that only changed with its whole image.
 *
 * An exact hash settles that while the image stays as it is. But Crop, Scale Image, Canvas Size,
 * Flip, Rotate and a change of mode, precision or profile rewrite every layer, and GIMP keeps no
 * record of them. So each in-between also stores a fingerprint: its mean colours over a grid of
 * small cells (cell-grid.h). Image registration (registration.h) recovers the transform that the
 * image has been through. A frame is untouched if its pixels, averaged over the transformed cells,
 * still give those means. In any doubt it counts as retouched, so that it is kept.
 * path-fingerprint.h does the same for paths. */

/* What has happened to a whole image. */
typedef struct {
  IbRect before, after; /* its canvas */
  IbAffine transform;   /* from the old canvas to the new; it is axis-aligned */
  gboolean converts;    /* its mode, precision or profile differs */
  gboolean is_exact;    /* any resampling or palette has kept the means, as with pixel art */
  gboolean is_gray;
  const GArray *palette; /* up to 256 IbColor in linear sRGB; NULL unless it is now indexed */
} IbImageChange;

/* Measures the pixels over that canvas. `pixels` may be NULL, for an empty layer. */
IbCellGrid *ib_fingerprint_new(const IbPixels *pixels, IbRect canvas);

/* The stored form. Loading gives NULL unless the bytes are a fingerprint for that canvas. */
GBytes *ib_fingerprint_save(const IbCellGrid *fingerprint);
IbCellGrid *ib_fingerprint_load(GBytes *bytes, IbRect canvas);

/* Whether the change alone explains the pixels that the layer has now. `bounds` are the layer's. */
gboolean ib_fingerprint_matches(const IbCellGrid *fingerprint, const IbPixels *pixels,
                                IbRect bounds, const IbImageChange *change);
