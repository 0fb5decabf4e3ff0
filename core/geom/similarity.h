/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* A similarity transform: a rotation and uniform scale about the origin, as the complex factor
 * `turn`, and then a translation in pixels. */
typedef struct {
  IbPoint turn, shift;
} IbSimilarity;

static inline IbSimilarity ib_similarity_identity(void) {
  return (IbSimilarity){ib_point(1, 0), ib_point(0, 0)};
}

/* The similarity with the factor `turn` that takes `from` to `to`. */
static inline IbSimilarity ib_similarity_through(IbPoint turn, IbPoint from, IbPoint to) {
  return (IbSimilarity){turn, ib_sub(to, ib_mul(turn, from))};
}

static inline IbPoint ib_similarity_apply(IbSimilarity s, IbPoint point) {
  return ib_add(ib_mul(s.turn, point), s.shift);
}

static inline IbSimilarity ib_similarity_then(IbSimilarity first, IbSimilarity second) {
  return (IbSimilarity){ib_mul(second.turn, first.turn), ib_similarity_apply(second, first.shift)};
}

static inline IbSimilarity ib_similarity_invert(IbSimilarity s) {
  return ib_similarity_through(ib_div(ib_point(1, 0), s.turn), s.shift, ib_point(0, 0));
}

/* The moments of weighted pairs of points, from which the best-fitting similarity is solved.
 * Initialise it to zeros. */
typedef struct {
  double weight;
  double from[2], to[2];
  double from_squared, to_squared;
  double dot, cross;
} IbFit;

void ib_fit_add(IbFit *fit, IbPoint from, IbPoint to, double weight);

/* Adds all of `other`'s pairs, scaled to that total weight. */
void ib_fit_merge(IbFit *fit, const IbFit *other, double weight);

/* The same pairs with `from` and `to` swapped. */
IbFit ib_fit_reversed(const IbFit *fit);

/* The weighted centroid of the `from` points if `side` is 0, or else of the `to` points. */
IbPoint ib_fit_centre(const IbFit *fit, int side);

/* The root mean square distance of the `from` points from their centroid, in pixels. */
float ib_fit_radius(const IbFit *fit);

/* Maps centroid to centroid, rotates by least squares, and scales by the ratio of the two radii, so
 * that a poor match does not shrink the shape (Horn 1987). The factor is regularised towards
 * `prior`, as if by extra points `stiffness` pixels from the centroid. If the points coincide the
 * factor is `prior`, and with no pairs there is no translation. */
IbSimilarity ib_fit_solve(const IbFit *fit, IbPoint prior, float stiffness);

/* The root mean square residual of the pairs under `s`, in pixels. */
float ib_fit_error(const IbFit *fit, IbSimilarity s);
