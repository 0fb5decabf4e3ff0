/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"

/* A similarity spread over time, as an animator would arc it. */
typedef struct {
  IbPoint from, to; /* where the centre goes */
  float angle, scale;
  gboolean pivots; /* about `pivot`, on a spiral; otherwise the centre travels straight */
  IbPoint pivot;
} IbSwing;

/* For something that reaches `radius` pixels from its centre. It pivots if the point that stays put
 * is near enough to belong to it. */
IbSwing ib_swing_new(IbPoint from, IbPoint to, float angle, float scale, float radius);

static inline IbSwing ib_swing_none(void) {
  return (IbSwing){.scale = 1};
}

/* The identity at 0, and the whole similarity at 1. */
IbSimilarity ib_swing_at(const IbSwing *swing, float t);

/* The factor that makes that many whole turns as `t` goes from 0 to 1. */
static inline IbPoint ib_whole_turns(int turns, float t) {
  return ib_polar(1, 2 * G_PI * remainder((double)turns * t, 1));
}

/* The vector between `from` and `to` that turns evenly through `angle`. */
static inline IbPoint ib_swing_vector(IbPoint from, IbPoint to, float angle, float t) {
  return ib_mul(ib_polar(1, t * angle), ib_lerp(from, ib_mul(to, ib_polar(1, -angle)), t));
}
