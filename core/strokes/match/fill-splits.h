/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* One filled shape may be several in the other key, as two legs are when they part. Fading the
 * extra ones in would leave a ghost where both keys are opaque, so each becomes a copy of the one
 * shape.
 *
 * This gives a partner to each of `matches` (IbStrokeMatch) that is such an extra shape: it has the
 * colour of a pair that it touches, and makes up the area which that pair has lost. */
void ib_find_fill_splits(GArray *matches);
