/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/costs.h"
#include "core/strokes/match/stroke-match.h"

/* Finds splits and merges: strokes that the other key draws in several pieces, end to end. Appends
 * an IbStrokeMatch to `stroke_matches` for each piece, and removes the strokes' pairs from
 * `matches`. `taken` flags the strokes of each set that have a partner, and is kept up to date. */
void ib_find_pieces(const IbCosts *costs, IbMatch *matches, gboolean *const taken[2],
                    GArray *stroke_matches);
