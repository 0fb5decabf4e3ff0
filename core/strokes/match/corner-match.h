/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/corners.h"

/* A place on each of two lines; the two meet. */
typedef struct {
  double u[2];
} IbKnot;

/* The knots from `start` once along both lines, the second backwards if `reversed`: the two ends,
 * and between them the corners that are worth the stretching it takes to bring them together. */
GArray *ib_match_corners(const GArray *const corners[2], IbKnot start, gboolean reversed);

/* What it is worth that two corners meet, when the second line is followed in that direction. */
float ib_corner_gain(const IbCorner *a, const IbCorner *b, gboolean reversed);

/* The place on the other line that meets a place on `side`. Between knots, length is shared evenly.
 */
double ib_knots_map(const GArray *knots, int side, double u);
