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

/* Whether it swings so far that any extra turns should go round the same pivot. */
gboolean ib_swing_leads_turns(const IbSwing *swing);

/* The factor that makes that many whole turns as `t` goes from 0 to 1. */
static inline IbPoint ib_whole_turns(int turns, float t) {
  return ib_polar(1, 2 * G_PI * remainder((double)turns * t, 1));
}
