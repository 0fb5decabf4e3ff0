/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/corner-match.h"

/* For two closed lines that both have a vertical mirror axis, or both a horizontal one, returns a
 * new array of IbKnot that matches both halves alike, so that the in-betweens are symmetric too.
 * The second line's axis is rotated by `turn` radians. Returns NULL if they are not such a pair. */
GArray *ib_symmetry_knots(const IbMeasure *const lines[2], const GArray *const corners[2],
                          gboolean reversed, float turn);
