/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"

/* A similarity spread over time, as an animator would arc it. */
typedef struct {
  IbPoint from, to; /* where the centre goes */
  float angle, scale;
  gboolean pivots; /* about `pivot`, on a spiral; otherwise the centre travels straight */
  IbPoint pivot;
} IbSimilarityTween;

/* For something that reaches `radius` pixels from its centre. It pivots if the point that stays put
 * is near enough to belong to it. */
IbSimilarityTween ib_similarity_tween_new(IbPoint from, IbPoint to, float angle, float scale,
                                          float radius);

static inline IbSimilarityTween ib_similarity_tween_none(void) {
  return (IbSimilarityTween){.scale = 1};
}

/* The identity at 0, and the whole similarity at 1. */
IbSimilarity ib_similarity_tween_at(const IbSimilarityTween *tween, float t);

/* Whether it swings so far that any extra turns should go round the same pivot. */
gboolean ib_similarity_tween_leads_turns(const IbSimilarityTween *tween);

/* The factor that makes that many whole turns as `t` goes from 0 to 1. */
static inline IbPoint ib_whole_turns(int turns, float t) {
  return ib_polar(1, 2 * G_PI * remainder((double)turns * t, 1));
}
