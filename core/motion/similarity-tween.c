/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/motion/similarity-tween.h"

/* Radii from the centre within which the point that stays put is taken for a pivot. */
#define PIVOT_REACH 1.5f

/* Radians. A lesser turn has no pivot to speak of. */
#define LEAST_TURN 1e-3f

/* Radians. A drawing that swings less takes its extra turns about its centre. */
#define REAL_SWING 0.25f

gboolean ib_similarity_tween_leads_turns(const IbSimilarityTween *swing) {
  return swing->pivots && fabsf(swing->angle) > REAL_SWING;
}

IbSimilarityTween ib_similarity_tween_new(IbPoint from, IbPoint to, float angle, float scale,
                                          float radius) {
  IbSimilarityTween swing = {.from = from, .to = to, .angle = angle, .scale = scale};
  if (fabsf(ib_angle_near(angle, 0)) > LEAST_TURN) {
    IbPoint arm = ib_div(ib_sub(to, from), ib_sub(ib_point(1, 0), ib_polar(scale, angle)));
    swing.pivot = ib_add(from, arm);
    swing.pivots = ib_norm(arm) <= PIVOT_REACH * radius;
  }
  return swing;
}

IbSimilarity ib_similarity_tween_at(const IbSimilarityTween *swing, float t) {
  float scale = ib_mix(1, swing->scale, t);
  if (!swing->pivots)
    return ib_similarity_through(ib_polar(scale, t * swing->angle), swing->from,
                                 ib_lerp(swing->from, swing->to, t));

  /* A real turn follows a logarithmic spiral. Mere growth is even, so that halfway is halfway. */
  scale = ib_mix(scale, powf(swing->scale, t), ib_ramp(0, IB_PI / 4, fabsf(swing->angle)));
  return ib_similarity_through(ib_polar(scale, t * swing->angle), swing->pivot, swing->pivot);
}
