/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/descriptor.h"
#include "core/strokes/match/stroke-match.h"

/* Two strokes as partners. Their joints may settle a direction that is left open. */
IbStrokeMatch ib_match_two(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                           IbSimilarity warp, IbDirection direction);

/* An array of IbStrokeMatch: those of two lists of IbStrokeDescriptor that belong together by their
 * looks. `turn` is what the whole is expected to make, in radians; `known`, if not NULL, is its
 * motion. */
GArray *ib_match_sets(GPtrArray *const descriptors[2], float turn, const IbSimilarity *known);
