/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* Tests whether the second key is the whole of the first, scaled unevenly along the canvas's axes.
 * No similarity fits such a change, and its strokes, taken one by one, would seem to rotate. `from`
 * and `to` are arrays of IbStrokeDescriptor. Returns a new array with an IbStrokeMatch for each
 * stroke, or an empty one. */
GArray *ib_match_squashed_drawing(const GArray *from, const GArray *to);
