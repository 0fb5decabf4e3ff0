/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bone-fit.h"

/* Decides which bones move which piece of a figure. A piece belongs to the run of bones, along one
 * chain, that fills it best, so the bones of other limbs that lie over it leave it alone. A piece
 * that shows several limbs takes the bones of each, and one that no bone fills rides on its
 * neighbour. */

typedef struct {
  const IbMesh *mesh;
  IbBoneFit *fits;            /* of each bone */
  int attached;               /* the bone that the user has put it on, or -1 */
  const IbBoneFit *inherited; /* those of the piece that it stands in for, or NULL */
} IbRigPiece;

/* Whether two pieces have the bounds of layers of the same art, such as its lines and its colours.
 */
gboolean ib_have_same_bounds(IbRect a, IbRect b);

/* Sets `moves` for at least one bone in the fits of each of the `n` pieces, which are listed from
 * the back. */
void ib_choose_piece_bones(const IbRigPiece *pieces, guint n, const IbSkeleton *skeleton,
                           const IbBone *rest);
