/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/assignment.h"

/* Pairs strokes that are still alone and are the same shape, however far apart: things that move
 * on their own. `taken` tells, for each crowd, those that are spoken for in some other way. */
void ib_match_by_shape(const IbCosts *costs, IbMatch *matches, gboolean *const taken[2]);
