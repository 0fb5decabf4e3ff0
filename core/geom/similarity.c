/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/similarity.h"

/* Square pixels. Less spread than this is one point. */
#define LEAST_SPREAD 1e-4

/* Keeps a dot that becomes a drawing from scaling without bound. */
#define MOST_SCALE 8

/* The sums as means about the centres. */
typedef struct {
  IbPoint from, to;
  double from_spread, to_spread, dot, cross;
} Centred;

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
  double share = weight / other->weight;
  fit->weight += weight;
  for (int axis = 0; axis < 2; axis++) {
    fit->from[axis] += share * other->from[axis];
    fit->to[axis] += share * other->to[axis];
  }
  fit->from_squared += share * other->from_squared;
  fit->to_squared += share * other->to_squared;
  fit->dot += share * other->dot;
  fit->cross += share * other->cross;
}

static Centred centre(const IbFit *fit) {
  double share = fit->weight > 0 ? 1 / fit->weight : 0;
  double ax = share * fit->from[0], ay = share * fit->from[1], bx = share * fit->to[0],
         by = share * fit->to[1];
  return (Centred){
      .from = ib_point(ax, ay),
      .to = ib_point(bx, by),
      .from_spread = fmax(share * fit->from_squared - (ax * ax + ay * ay), 0),
      .to_spread = fmax(share * fit->to_squared - (bx * bx + by * by), 0),
      .dot = share * fit->dot - (ax * bx + ay * by),
      .cross = share * fit->cross - (ax * by - ay * bx),
  };
}

IbFit ib_fit_reversed(const IbFit *fit) {
  return (IbFit){fit->weight,     {fit->to[0], fit->to[1]}, {fit->from[0], fit->from[1]},
                 fit->to_squared, fit->from_squared,        fit->dot,
                 -fit->cross};
}

IbPoint ib_fit_centre(const IbFit *fit, int side) {
  return side == 0 ? centre(fit).from : centre(fit).to;
}

float ib_fit_radius(const IbFit *fit) {
  return sqrt(centre(fit).from_spread);
}

IbSimilarity ib_fit_solve(const IbFit *fit, IbPoint prior, float stiffness) {
  Centred c = centre(fit);
  double pull = stiffness * stiffness;
  double from_spread = c.from_spread + pull, to_spread = c.to_spread + pull * ib_dot(prior, prior);
  double x = c.dot + pull * prior.x, y = c.cross + pull * prior.y, size = hypot(x, y);
  if (MIN(from_spread, to_spread) < LEAST_SPREAD || size < LEAST_SPREAD)
    return ib_similarity_through(prior, c.from, c.to);

  double scale = fmax(1.0 / MOST_SCALE, fmin(sqrt(to_spread / from_spread), MOST_SCALE));
  return ib_similarity_through(ib_point(scale * x / size, scale * y / size), c.from, c.to);
}

float ib_fit_error(const IbFit *fit, IbSimilarity s) {
  Centred c = centre(fit);
  double about_centres = ib_dot(s.turn, s.turn) * c.from_spread + c.to_spread -
                         2 * (s.turn.x * c.dot + s.turn.y * c.cross);
  return sqrt(fmax(about_centres, 0) + ib_distance2(ib_similarity_apply(s, c.from), c.to));
}
