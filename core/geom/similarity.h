/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* A turn and scale about the origin, as a complex factor, and then a shift. */
typedef struct {
  IbPoint turn, shift;
} IbSimilarity;

static inline IbSimilarity ib_similarity_identity(void) {
  return (IbSimilarity){ib_point(1, 0), ib_point(0, 0)};
}

/* The one with that factor which takes `from` to `to`. */
static inline IbSimilarity ib_similarity_through(IbPoint turn, IbPoint from, IbPoint to) {
  return (IbSimilarity){turn, ib_sub(to, ib_mul(turn, from))};
}

static inline IbPoint ib_similarity_apply(IbSimilarity s, IbPoint point) {
  return ib_add(ib_mul(s.turn, point), s.shift);
}

static inline IbSimilarity ib_similarity_invert(IbSimilarity s) {
  return ib_similarity_through(ib_div(ib_point(1, 0), s.turn), s.shift, ib_point(0, 0));
}

/* Sums over weighted pairs of points, from which the best similarity follows. Start from zeros. */
typedef struct {
  double weight;
  double from[2], to[2];
  double from_squared, to_squared;
  double dot, cross;
} IbFit;

void ib_fit_add(IbFit *fit, IbPoint from, IbPoint to, double weight);

/* Adds all of `other`'s pairs, scaled to that total weight. */
void ib_fit_merge(IbFit *fit, const IbFit *other, double weight);

/* The same pairs, from second to first. */
IbFit ib_fit_reversed(const IbFit *fit);

/* The centre of the first points, for side 0, or of the second. */
IbPoint ib_fit_centre(const IbFit *fit, int side);

/* The root mean square distance of the first points from their centre. */
float ib_fit_radius(const IbFit *fit);

/* Takes centre to centre, turns by least squares, and scales by the ratio of the two spreads, so
 * that a poor match shrinks nothing (Horn 1987). The factor is drawn towards `prior` as by points
 * `stiffness` pixels out; with no spread it is `prior`, and with no pairs there is no shift. */
IbSimilarity ib_fit_solve(const IbFit *fit, IbPoint prior, float stiffness);

/* The root mean square distance that `s` leaves between the pairs. */
float ib_fit_error(const IbFit *fit, IbSimilarity s);
