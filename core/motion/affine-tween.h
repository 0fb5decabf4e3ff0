/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/motion/similarity-tween.h"

typedef enum {
  IB_GLIDE_ARCS,     /* it squashes, turns and grows evenly; a flip passes through flat */
  IB_GLIDE_ZOOMS,    /* the same, but by a constant factor, as a view must to look even */
  IB_GLIDE_STRAIGHT, /* every point travels in a straight line */
} IbGlideManner;

/* An affine map spread over time. */
typedef struct {
  IbGlideManner manner;
  IbAffine map, squash;
  IbSwing swing;

  /* For a spline, at each end: the speeds of the clocks that turn it and that size it, and what is
   * added to its centre's velocity, in pixels a gap. */
  float turn_pace[2], size_pace[2];
  IbPoint drift[2];
} IbGlide;

/* For something that reaches `radius` pixels from `centre`. */
IbGlide ib_glide_new(IbAffine map, IbPoint centre, float radius, IbGlideManner manner);

/* The identity at 0, and the map at 1. */
IbAffine ib_glide_at(const IbGlide *glide, float t);

/* Gives two glides the same speed where one ends and the other starts. Durations are in any unit.
 * Neither overshoots its keys, and one that goes nowhere stays still. */
void ib_glide_smooth(IbGlide *arriving, double before, IbGlide *leaving, double after);

/* Brings it to rest at its start, side 0, or at its end. */
void ib_glide_stop(IbGlide *glide, int side);
