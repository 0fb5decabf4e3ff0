/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"
#include "core/rig/limb-shape.h"

/* Finds how far down a limb no drawn edge parts it from the limb beside it. Two legs are one piece
 * of art as far as the crotch, or the hem of a skirt, and that part must stretch and not be cut. */

typedef struct {
  IbLimbJoin join;         /* IB_LIMB_SOCKET if no limb lies beside it */
  float length;            /* along its bones to the seam or the hem, in pixels */
  float parting;           /* the same to where the edge between the two begins */
  const IbBone *neighbour; /* the uppermost of `others` that lies beside it, or NULL */
  float spread;            /* the distance to that limb where the two part */
  float gap_end;           /* the distance along its bones to the top of the gap between the two */
  gboolean is_blunt;       /* the silhouette shows a hem too: it overhangs, or ends a wide gap */
} IbSeam;

/* The `n` bones follow one another, and `radius` is that of the thinner ones. `others` has the
 * bones (IbBone) of the limbs that may lie beside it. */
IbSeam ib_limb_seam(const IbFlatArt *art, const IbBone *bones, guint n, float radius,
                    const GArray *others);
