/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/costs.h"

/* Matches two stroke sets one to one. Returns an IbMatch for each stroke of the first, to be freed
 * with g_free().
 *
 * The strokes are first assigned where they lie, and may stay unmatched. Then, from each guess at
 * the overall motion, assignment alternates with an MLS warp fitted to the pairs over a shrinking
 * neighbourhood. A squash and both flips are tried last. The result of least cost is kept. `known`,
 * if not NULL, is the only guess. */
IbMatch *ib_pair_sets(const IbCosts *costs, const IbSimilarity *known);
