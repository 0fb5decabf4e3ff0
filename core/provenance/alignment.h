/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/pixels.h"

/* Finds how pictures were moved, turned, scaled and flipped together, by direct alignment of their
 * colours (Bergen et al. 1992). Every rotation is tried on a coarse level of their mipmaps, and the
 * best few are refined level by level. The cost is robust, so a repainted part does not pull the
 * result, and it does not rely on the outline, so a round picture is turned by what is on it. */

/* A picture as it was, and as it is. Both are borrowed. */
typedef struct {
  IbPixels *before, *after;
} IbAlignedPair;

/* Returns the similarity, from before to after, that fits the pairs (IbAlignedPair) best, which may
 * still be badly. Of those that fit equally, as for a symmetrical picture, it prefers `likely` and
 * the `hints` (IbAffine, or NULL), and then the least turn from `likely`. A result that nearly
 * takes pixels onto pixels does so exactly. With nothing to align, it is `likely`. */
IbAffine ib_align_pictures(const GArray *pairs, IbAffine likely, const GArray *hints);
