/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"
#include "core/rig/flat-art.h"

/* Where a limb is in a flat drawing. */
typedef struct {
  const IbLine *contour;
  IbBone root;                /* its first bone */
  float radius;               /* at that bone */
  IbPoint tip;                /* the far end of its last bone */
  const GArray *own, *others; /* IbBone: its bones, and those that stay behind */
} IbLimbShape;

/* Returns the limb's part of the silhouette. That is what `within`, the filled contour, covers,
 * with the ends of fingers or toes that it cuts off, and without the corners of the body that it
 * takes in. */
IbMask *ib_limb_region(const IbFlatArt *art, const IbLimbShape *shape, const IbCoverage *within);
