/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/patch.h"

/* One picture laid over another by an affine map, and slid until they agree. */
typedef struct {
  const IbTexture *textures[2];
  gboolean may_tint;   /* the second may have been recoloured */
  float min_cell; /* its side, in pixels of the smaller picture */
  IbAffine map;     /* from the first to the second */

  /* As last measured. */
  float gain;
  float cell; /* the side of one, in pixels of the first */
  IbPatchComparison comparison;
} IbImageAlignment;

/* The ways in which the map may change. */
typedef enum {
  IB_FREE_SHIFT = 1 | 2,
  IB_FREE_SCALE = 4,
  IB_FREE_TURN = 8,
  IB_FREE_SQUASH = 16,
  IB_FREE_SHEAR = 32,
  IB_FREE_ALL = 63,
} IbFreedom;

/* Both work on about that many cells, or on pixels if those are fewer, and return whether they
 * were. */
gboolean ib_image_alignment_measure(IbImageAlignment *alignment, int cells);

/* By Gauss-Newton steps on the mean slope of both (Benhimane and Malis 2004). It finds its way from
 * about two cells off. */
gboolean ib_image_alignment_refine(IbImageAlignment *alignment, IbFreedom freedom, int cells);
