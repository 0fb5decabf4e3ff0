/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/texture.h"

/* A patch is a picture prepared for comparison with another: resampled on a grid of cells, slightly
 * blurred, and with roughly perceptual colours. */

/* `grid` maps cells to the texture's pixels. With `marks_cuts`, cells at or past a cut side are
 * unknown, which is stored as NaN. The outermost cells are not blurred. */
IbRaster *ib_image_patch_new(const IbTexture *texture, IbAffine grid, IbRect cells,
                             gboolean marks_cuts);

static inline gboolean ib_cell_is_known(IbColor cell) {
  return !isnan(cell.a);
}

/* Converts a colour of the texture to that of a patch. The opacity at the edge of a mark on paper
 * cannot be known, so on paper the result is the change that the mark makes to the paper, with the
 * size of that change as its alpha. */
IbColor ib_image_patch_color(const IbTexture *texture, IbColor color);

/* The factor by which the second patch is more opaque than the first. */
float ib_image_patches_gain(const IbRaster *first, const IbRaster *second);

/* Multiplies every cell by `gain`. */
void ib_image_patch_fade(IbRaster *patch, float gain);

/* Recolours `patch` to look most like `target`, by a least-squares linear map of red, green, blue
 * and alpha. */
void ib_image_patch_tint(IbRaster *patch, const IbRaster *target);

/* How two patches compare, over the cells that are known in both. */
typedef struct {
  double mass;    /* the sum of the second's alpha */
  double edges;   /* the sum of squared gradients */
  float error;    /* of the gradients: 0 for the same picture, about 1 for unrelated ones */
  guint outliers; /* cells that differ by more than resampling explains */
} IbPatchComparison;

IbPatchComparison ib_image_patches_compare(const IbRaster *first, const IbRaster *second);
