/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/motion/similarity-tween.h"

typedef enum {
  IB_TWEEN_ARCS,     /* it squashes, turns and grows evenly; a flip passes through flat */
  IB_TWEEN_ZOOMS,    /* the same, but by a constant factor, as a view must to look even */
  IB_TWEEN_STRAIGHT, /* every point travels in a straight line */
} IbTweenManner;

/* An affine map spread over time. */
typedef struct {
  IbTweenManner manner;
  IbAffine map, squash;
  IbSimilarityTween similarity;

  /* For a spline, at each end: the speeds of the clocks that turn it and that size it, and what is
   * added to its centre's velocity, in pixels a gap. */
  float turn_pace[2], size_pace[2];
  IbPoint drift[2];
} IbAffineTween;

/* For something that reaches `radius` pixels from `centre`. */
IbAffineTween ib_affine_tween_new(IbAffine map, IbPoint centre, float radius, IbTweenManner manner);

/* The identity at 0, and the map at 1. */
IbAffine ib_affine_tween_at(const IbAffineTween *tween, float t);

/* Gives two glides the same speed where one ends and the other starts. Durations are in any unit.
 * Neither overshoots its keys, and one that goes nowhere stays still. */
void ib_affine_tween_smooth(IbAffineTween *arriving, double before, IbAffineTween *leaving,
                            double after);

/* Brings it to rest at its start, side 0, or at its end. */
void ib_affine_tween_stop(IbAffineTween *tween, int side);
