/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bone-fit.h"

/* Decides which bones move which piece of a figure. A piece belongs to the run of bones, along one
 * chain, that fills it best, so the bones of other limbs that lie over it leave it alone. A piece
 * that shows several limbs takes the bones of each, and one that no bone fills rides on its
 * neighbour (piece-carriers.h). */

/* Sets `moves` for at least one bone in the fits of each of the `n` pieces, which are listed from
 * the back. */
void ib_choose_piece_bones(const IbRigPiece *pieces, guint n, const IbSkeleton *skeleton,
                           const IbBone *rest);
