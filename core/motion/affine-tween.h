/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/motion/similarity-tween.h"

typedef enum {
  IB_TWEEN_ARCS,     /* squash, angle and scale blend linearly; a flip passes through flat */
  IB_TWEEN_ZOOMS,    /* the same, but scale blends geometrically, as a camera's must */
  IB_TWEEN_STRAIGHT, /* every point travels in a straight line */
} IbTweenManner;

/* Interpolates from the identity to an affine map. The squash, rotation and scale of its polar
 * decomposition (geom/strain.h) are interpolated separately. */
typedef struct {
  IbTweenManner manner;
  IbAffine map, squash;
  IbSimilarityTween similarity;

  /* Set by smoothing, for each end: the rates of the clocks for rotation and for scale, and the
   * velocity that is added to the centre's, in pixels per unit of `t`. */
  float turn_pace[2], size_pace[2];
  IbPoint drift[2];
} IbAffineTween;

/* For an object that extends `radius` pixels from `centre`, which is given before the map. */
IbAffineTween ib_affine_tween_new(IbAffine map, IbPoint centre, float radius, IbTweenManner manner);

/* Exactly the identity at 0, and the map at 1. `t` may overshoot. */
IbAffine ib_affine_tween_at(const IbAffineTween *tween, float t);

/* Gives two tweens the same velocity where one ends and the other starts. `before` and `after` are
 * their durations, in any one unit. Neither overshoots its keys, and one that does not move stays
 * still. */
void ib_affine_tween_smooth(IbAffineTween *arriving, double before, IbAffineTween *leaving,
                            double after);

/* Brings it to rest at its start (side 0) or at its end (side 1). */
void ib_affine_tween_stop(IbAffineTween *tween, int side);
