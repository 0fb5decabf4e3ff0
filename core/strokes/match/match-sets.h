/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/match.h"
#include "core/strokes/match/descriptor.h"

/* Two strokes as partners. Their joints may settle a direction that is left open. */
IbPartners ib_couple(const IbSketch *a, const IbSketch *b, IbSimilarity warp,
                     IbDirection direction);

/* An array of IbPartners: those of two lists of IbSketch that belong together by their looks.
 * `turn` is what the whole is expected to make, in radians; `known`, if not NULL, is its motion. */
GArray *ib_couples_find(GPtrArray *const sketches[2], float turn, const IbSimilarity *known);
