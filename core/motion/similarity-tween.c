/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/motion/similarity-tween.h"

/* The fixed point is used as a pivot if it is within this many radii of the centre. */
#define PIVOT_REACH 1.5f

/* A rotation of fewer radians has no well-defined fixed point. */
#define LEAST_TURN 1e-3f

/* A drawing that swings by fewer radians makes its extra turns about its centre. */
#define LEAST_LEADING_TURN 0.25f

gboolean ib_similarity_tween_leads_turns(const IbSimilarityTween *tween) {
  return tween->pivots && fabsf(tween->angle) > LEAST_LEADING_TURN;
}

IbSimilarityTween ib_similarity_tween_new(IbPoint from, IbPoint to, float angle, float scale,
                                          float radius) {
  IbSimilarityTween tween = {.from = from, .to = to, .angle = angle, .scale = scale};
  if (fabsf(ib_angle_near(angle, 0)) > LEAST_TURN) {
    IbPoint arm = ib_div(ib_sub(to, from), ib_sub(ib_point(1, 0), ib_polar(scale, angle)));
    tween.pivot = ib_add(from, arm);
    tween.pivots = ib_norm(arm) <= PIVOT_REACH * radius;
  }
  return tween;
}

IbSimilarity ib_similarity_tween_at(const IbSimilarityTween *tween, float t) {
  float scale = ib_mix(1, tween->scale, t);
  if (!tween->pivots)
    return ib_similarity_through(ib_polar(scale, t * tween->angle), tween->from,
                                 ib_lerp(tween->from, tween->to, t));

  /* A large rotation follows a logarithmic spiral. With little rotation the scale is linear, so
   * that the size halfway is the mean of the two. */
  scale = ib_mix(scale, powf(tween->scale, t), ib_ramp(0, IB_PI / 4, fabsf(tween->angle)));
  return ib_similarity_through(ib_polar(scale, t * tween->angle), tween->pivot, tween->pivot);
}
