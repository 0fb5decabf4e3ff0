/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* An eye that shuts, or a mouth that opens, flattens onto its line and does not unroll. So where an
 * outline's partner is a fairly straight line, this makes that entry of `matches` (IbStrokeMatch)
 * into two: each half of the outline goes to the whole line. */
void ib_fold_outlines(GArray *matches);
