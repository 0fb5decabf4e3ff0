/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"

/* Interpolates from the identity to a similarity: along a spiral about its fixed point if that is
 * near the object, and otherwise by rotating and scaling about a centre that moves straight. The
 * angle is in radians, and may exceed half a turn. */
typedef struct {
  IbPoint from, to; /* the centre's first and last positions, in pixels */
  float angle, scale;
  gboolean pivots; /* whether it moves about `pivot`, the fixed point */
  IbPoint pivot;
} IbSimilarityTween;

/* For an object that extends `radius` pixels from its centre, which moves from `from` to `to`. */
IbSimilarityTween ib_similarity_tween_new(IbPoint from, IbPoint to, float angle, float scale,
                                          float radius);

static inline IbSimilarityTween ib_similarity_tween_none(void) {
  return (IbSimilarityTween){.scale = 1};
}

/* The identity at 0, and the whole similarity at 1. */
IbSimilarity ib_similarity_tween_at(const IbSimilarityTween *tween, float t);

/* Whether it swings far enough about its pivot that extra whole turns should use that pivot too. */
gboolean ib_similarity_tween_leads_turns(const IbSimilarityTween *tween);

/* The complex rotation at `t` of that many whole turns from 0 to 1; positive is clockwise. */
static inline IbPoint ib_whole_turns(int turns, float t) {
  return ib_polar(1, 2 * G_PI * remainder((double)turns * t, 1));
}
