/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/descriptor.h"
#include "core/strokes/match/stroke-match.h"

/* Makes the IbStrokeMatch for two strokes. If `direction` is IB_DIRECTION_AUTO and they have a
 * hinge, the direction is chosen here. */
IbStrokeMatch ib_match_two(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                           IbSimilarity warp, IbDirection direction);

/* Matches two lists of IbStrokeDescriptor, either of which may be empty; match.h lists the stages.
 * Returns a new array of IbStrokeMatch that omits unmatched strokes. `known`, if not NULL, is
 * the motion of the whole. */
GArray *ib_match_sets(GPtrArray *const descriptors[2], const IbSimilarity *known);
