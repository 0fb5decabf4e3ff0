/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bone-fit.h"

/* Decides which bones move which piece of a figure. No piece can be judged alone: two gloves that
 * overlap lie on each other's bones. So all are labelled together, as a Markov random field whose
 * energy has three terms.
 *
 * 1. A piece's shape should suit its run of bones (piece-runs.h).
 * 2. Each bone wants a piece to fill it (piece-fill.h), and gains little from a second.
 * 3. Pieces that are in contact (piece-contacts.h) should be on one bone, or on two that are
 * joined. What a hand holds is excused its shape.
 *
 * The energy is lowered by mean-field annealing (Peterson and Söderberg 1989). A piece that shows
 * several limbs then takes a run in each of their chains, and the others are labelled again. */

/* Sets `moves` for at least one bone in the fits of each of the `n` pieces, which are listed from
 * the back. */
void ib_choose_piece_bones(const IbRigPiece *pieces, guint n, const IbSkeleton *skeleton,
                           const IbBone *rest);
