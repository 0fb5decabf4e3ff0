/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* A point that stands for a length of edge, which may be weighted by how much it matters. */
typedef struct {
  IbPoint at;
  float length;
} IbEdgeSample;

/* The place of the IbEdgeSample that has the greatest length within `radius` of it, and that
 * length. It is all zeros if there are none. */
IbEdgeSample ib_edge_samples_densest(const GArray *samples, float radius);
