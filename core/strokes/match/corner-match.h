/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/corners.h"

/* A pair of corresponding points, as a fraction of each line's arc length. A list of knots defines
 * a piecewise linear map between the lines; on a closed line `u` may run past 0 or 1. */
typedef struct {
  double u[2];
} IbKnot;

/* Matches two lists of IbCorner by dynamic programming, trading the gain of each pair against
 * uneven stretching. Returns a new array of IbKnot that runs from `start` once along both lines,
 * the second backwards if `reversed`: the two ends, and between them the matched corners. */
GArray *ib_match_corners(const GArray *const corners[2], IbKnot start, gboolean reversed);

/* The gain, in radians, of matching two corners. `reversed` is the second line's direction. */
float ib_corner_gain(const IbCorner *a, const IbCorner *b, gboolean reversed);

/* Maps `u` on the line of `side` to the other line, linearly between knots. */
double ib_knots_map(const GArray *knots, int side, double u);
