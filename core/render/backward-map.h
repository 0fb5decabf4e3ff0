/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/render/posed-lattice.h"

/* The inverse of a posed lattice that covers a whole picture: for each node of a square grid over
 * the frame, the point of the key that shows there. Node (i, j) lies at the centre of the pixel
 * that is `step` times (i, j) from the corner of `area`. */
typedef struct {
  IbRect nodes;     /* at the origin; the last row and column lie beyond the area */
  IbPoint *sources; /* in the key's pixels */
  float *weights;   /* as the lattice's; 0 where it does not reach */
} IbBackwardMap;

/* Where the lattice folds, the cell in front gives the point. A node that the lattice does not
 * reach continues the motion of a near one that it does. `to_key` maps the frame to the key as if
 * the lattice were at rest. */
IbBackwardMap *ib_backward_map_new(const IbPosedLattice *posed, IbAffine to_key, IbRect area,
                                   int step);
void ib_backward_map_free(IbBackwardMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbBackwardMap, ib_backward_map_free)
