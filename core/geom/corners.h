/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/measure.h"

typedef struct {
  /* Normalised arc length, as in measure.h. */
  double place;
  float turn; /* radians, positive clockwise */
} IbCorner;

/* Returns a new array of IbCorner: the visible corners of a line, in order. They depend on the
 * shape alone, so neither Bézier nodes nor the jitter of a hand make one. The ends of an open line
 * are not corners. */
GArray *ib_corners_find(const IbMeasure *measure);

/* Snaps `u` to the nearest corner within `window` of it, or returns it unchanged. Both are in
 * normalised arc length, and distances wrap round at 1. */
double ib_corners_snap(const GArray *corners, double u, double window);
