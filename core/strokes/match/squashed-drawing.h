/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* If the second key is the whole of the first, squashed or stretched along the canvas's axes, an
 * IbStrokeMatch for each stroke; otherwise none. No turn and scale explains such a change, and its
 * strokes, taken one by one, would seem to turn. Both are arrays of IbStrokeDescriptor. */
GArray *ib_match_squashed_drawing(const GArray *from, const GArray *to);
