/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/measure.h"

typedef struct {
  double place;
  float turn; /* radians, positive clockwise */
} IbCorner;

/* The corners that an eye would see, in order, as an array of IbCorner. They depend on the shape
 * alone: neither nodes nor the tremor of a hand make one, and the ends of an open line are none. */
GArray *ib_corners_find(const IbMeasure *measure);

/* The place, moved to the nearest of the corners if one is within `reach` of it, on any lap. */
double ib_corners_snap(const GArray *corners, double u, double window);
