/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/patch.h"

/* Direct affine alignment of two pictures, which compares their pixels on a grid of square
 * cells. */
typedef struct {
  const IbTexture *textures[2];
  gboolean may_tint; /* the second may have been recoloured */
  float min_cell;    /* the smallest side of a cell, in pixels of the smaller picture */
  IbAffine map;      /* from the first to the second */

  /* The results of the last measurement. `gain` is the factor on alpha from the first to the
   * second. */
  float gain;
  float cell; /* the side of a cell, in pixels of the first picture */
  IbPatchComparison comparison;
} IbImageAlignment;

/* The degrees of freedom that the map may change in, one bit for each. */
typedef enum {
  IB_FREE_SHIFT = 1 | 2,
  IB_FREE_SCALE = 4,
  IB_FREE_TURN = 8,
  IB_FREE_SQUASH = 16,
  IB_FREE_SHEAR = 32,
  IB_FREE_ALL = 63,
} IbFreedom;

/* Compares the pictures under the present map. This and the next function use about `cells` cells,
 * but none smaller than `min_cell`, and return whether they reached that size. */
gboolean ib_image_alignment_measure(IbImageAlignment *alignment, int cells);

/* Improves the map by Gauss-Newton steps on the mean gradient of both pictures (Benhimane and Malis
 * 2004). It converges from about two cells away. */
gboolean ib_image_alignment_refine(IbImageAlignment *alignment, IbFreedom freedom, int cells);
