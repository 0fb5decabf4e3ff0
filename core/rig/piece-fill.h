/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bone-fit.h"

/* How well the pieces of a cut-out fill its bones. */

/* Both are from 0 to 1, and are highest for a piece that holds the bone, is centred on it, and is
 * thin for its length, as a limb is. */
typedef struct {
  float along;
  float beyond; /* past the tip of a limb, where a hand is, or below the trunk, where a pelvis is */
} IbFill;

/* Returns a new array with a capsule for each bone, as thick as the pieces that fill it best. */
IbCapsule *ib_measure_capsules(const IbRigPiece *pieces, guint n, const IbSkeleton *skeleton,
                               const IbBone *rest);

/* Returns a new array with the piece's fill of each of those capsules. */
IbFill *ib_measure_fills(const IbRigPiece *piece, const IbSkeleton *skeleton,
                         const IbCapsule *capsules);

/* Whether enough of a bone lies in a piece for that to be a drawing of it. */
gboolean ib_piece_holds(const IbRigPiece *piece, guint bone);
