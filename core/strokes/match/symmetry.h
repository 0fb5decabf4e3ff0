/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/corner-match.h"

/* For two outlines that are each their own mirror image about an upright axis, or each about a
 * level one: knots that match one half as they do the other, so that all between is symmetric too.
 * The second's axis is `turn` radians from the first's. NULL if they are not such a pair. */
GArray *ib_symmetry_knots(const IbMeasure *const lines[2], const GArray *const corners[2],
                          gboolean reversed, float turn);
