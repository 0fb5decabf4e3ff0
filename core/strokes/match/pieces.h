/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/assignment.h"
#include "core/strokes/match/stroke-match.h"

/* Finds strokes that the other key draws in several pieces, end to end. Appends IbStrokeMatch for
 * each piece, and takes the strokes concerned out of `matches`. `taken` has a flag for each stroke
 * of each crowd, set for those with a partner, and is kept so. */
void ib_find_pieces(const IbCosts *costs, IbMatch *matches, gboolean *const taken[2],
                    GArray *stroke_matches);
