/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bone-fit.h"

/* Finds the bone that carries each piece which no bone fills, such as a hand, an eye or a tail. */

/* Sets `moves` in the fits of each of the `n` pieces that has no bone yet. `best` has, for each
 * bone, the piece that fills it best, or -1. */
void ib_choose_carriers(const IbRigPiece *pieces, guint n, const IbSkeleton *skeleton,
                        const IbBone *rest, const int *best);
