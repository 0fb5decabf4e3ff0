/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/texture.h"

/* A plate is a raster on which a picture is laid out to be compared with another: resampled, a
 * little blurred, and with colours about as the eye spaces them. */

/* `grid` takes the plate's cells to the picture. With `marks_cuts`, cells at or past a cut side are
 * unknown. The outermost cells are not blurred. */
IbRaster *ib_image_patch_new(const IbTexture *texture, IbAffine grid, IbRect cells,
                             gboolean marks_cuts);

static inline gboolean ib_cell_is_known(IbColor cell) {
  return !isnan(cell.a);
}

/* A colour of the texture as a plate has it. How opaque the edge of a mark on paper is cannot be
 * known, so there it is the change that it makes to the paper, with the size of that for its alpha.
 */
IbColor ib_image_patch_color(const IbTexture *texture, IbColor color);

/* The factor by which the second plate is more opaque than the first. */
float ib_image_patches_gain(const IbRaster *first, const IbRaster *second);

/* Multiplies every cell. */
void ib_image_patch_fade(IbRaster *patch, float gain);

/* Recolours `patch` to look most like `target`, by one linear map of red, green, blue and alpha. */
void ib_image_patch_tint(IbRaster *patch, const IbRaster *target);

/* How two plates compare, over the cells that both know. */
typedef struct {
  double mass;  /* cells, by alpha */
  double edges; /* the sum of squared slopes */
  float error; /* of the slopes: 0 for the same picture, about 1 for unrelated ones */
  guint outliers;    /* cells that differ by more than resampling explains */
} IbPatchComparison;

IbPatchComparison ib_image_patches_compare(const IbRaster *first, const IbRaster *second);
