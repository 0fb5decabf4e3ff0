/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* Finds closed outlines that are matched with a fairly straight open line, such as an eye that
 * shuts. These should flatten onto the line instead of unrolling, so each such entry of `matches`
 * (IbStrokeMatch) becomes two, which match each half of the outline with the whole line. */
void ib_fold_outlines(GArray *matches);
