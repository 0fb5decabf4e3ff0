/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/similarity.h"

/* Points with less variance than this, in square pixels, are taken to coincide. */
#define MIN_VARIANCE 1e-4

/* Limits the scale when a dot is matched with a whole drawing. */
#define MAX_SCALE 8

/* The centroids, and the second moments about them. */
typedef struct {
  IbPoint from, to;
  double from_variance, to_variance, dot, cross;
} Moments;

void ib_fit_add(IbFit *fit, IbPoint from, IbPoint to, double weight) {
  double ax = from.x, ay = from.y, bx = to.x, by = to.y;
  IbFit one = {1,
               {ax, ay},
               {bx, by},
               ax * ax + ay * ay,
               bx * bx + by * by,
               ax * bx + ay * by,
               ax * by - ay * bx};
  ib_fit_merge(fit, &one, weight);
}

void ib_fit_merge(IbFit *fit, const IbFit *other, double weight) {
  if (other->weight <= 0)
    return;
  double factor = weight / other->weight;
  fit->weight += weight;
  for (int axis = 0; axis < 2; axis++) {
    fit->from[axis] += factor * other->from[axis];
    fit->to[axis] += factor * other->to[axis];
  }
  fit->from_squared += factor * other->from_squared;
  fit->to_squared += factor * other->to_squared;
  fit->dot += factor * other->dot;
  fit->cross += factor * other->cross;
}

static Moments central_moments(const IbFit *fit) {
  double factor = fit->weight > 0 ? 1 / fit->weight : 0;
  double ax = factor * fit->from[0], ay = factor * fit->from[1], bx = factor * fit->to[0],
         by = factor * fit->to[1];
  return (Moments){
      .from = ib_point(ax, ay),
      .to = ib_point(bx, by),
      .from_variance = fmax(factor * fit->from_squared - (ax * ax + ay * ay), 0),
      .to_variance = fmax(factor * fit->to_squared - (bx * bx + by * by), 0),
      .dot = factor * fit->dot - (ax * bx + ay * by),
      .cross = factor * fit->cross - (ax * by - ay * bx),
  };
}

IbFit ib_fit_reversed(const IbFit *fit) {
  return (IbFit){fit->weight,     {fit->to[0], fit->to[1]}, {fit->from[0], fit->from[1]},
                 fit->to_squared, fit->from_squared,        fit->dot,
                 -fit->cross};
}

IbPoint ib_fit_centre(const IbFit *fit, int side) {
  return side == 0 ? central_moments(fit).from : central_moments(fit).to;
}

float ib_fit_radius(const IbFit *fit) {
  return sqrt(central_moments(fit).from_variance);
}

IbSimilarity ib_fit_solve(const IbFit *fit, IbPoint prior, float stiffness) {
  Moments c = central_moments(fit);
  double prior_weight = stiffness * stiffness;
  double from_variance = c.from_variance + prior_weight,
         to_variance = c.to_variance + prior_weight * ib_dot(prior, prior);
  double x = c.dot + prior_weight * prior.x, y = c.cross + prior_weight * prior.y,
         size = hypot(x, y);
  if (MIN(from_variance, to_variance) < MIN_VARIANCE || size < MIN_VARIANCE)
    return ib_similarity_through(prior, c.from, c.to);

  double scale = fmax(1.0 / MAX_SCALE, fmin(sqrt(to_variance / from_variance), MAX_SCALE));
  return ib_similarity_through(ib_point(scale * x / size, scale * y / size), c.from, c.to);
}

float ib_fit_error(const IbFit *fit, IbSimilarity s) {
  Moments c = central_moments(fit);
  double about_centres = ib_dot(s.turn, s.turn) * c.from_variance + c.to_variance -
                         2 * (s.turn.x * c.dot + s.turn.y * c.cross);
  return sqrt(fmax(about_centres, 0) + ib_distance2(ib_similarity_apply(s, c.from), c.to));
}
