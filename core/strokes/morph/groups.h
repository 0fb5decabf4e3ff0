/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/pair.h"

/* Decides whether strokes have turned, flipped or been squashed together.
 *
 * Each of those is a candidate for the whole drawing. Under it, every pair takes its best
 * alignment, and all their points are scored as one shape, by the cost that judges a single stroke
 * (align/score.h). If no candidate explains the whole, each separate thing is tried in the same
 * way, and then each limb of such a thing. */

/* Sets `map`, `frame` and `is_straight` of the pairs (IbPair) that move. Returns the frame of them
 * all, which is the identity unless they turn as one. */
IbSimilarityTween ib_find_groups(const GPtrArray *pairs);
