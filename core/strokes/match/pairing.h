/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/assignment.h"

/* The best partners between two crowds: an IbMatch for each stroke of the first.
 *
 * From each guess at the whole drawing's motion, it solves an assignment with a price for no
 * partner; warps each stroke as the other pairs near it move; and repeats over a shrinking
 * neighbourhood. `known`, if not NULL, is the only guess. */
IbMatch *ib_pair_sets(const IbCosts *costs, const IbSimilarity *known);
