/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* An axis-aligned bounding box with exact coordinates, where an IbRect has whole pixels. */
typedef struct {
  IbPoint low, high;
} IbBox;

/* `n` must be at least 1. */
static inline IbBox ib_box_around(const IbPoint *points, guint n) {
  IbBox box = {points[0], points[0]};
  for (guint i = 1; i < n; i++)
    box = (IbBox){glms_vec2_minv(box.low, points[i]), glms_vec2_maxv(box.high, points[i])};
  return box;
}

static inline IbBox ib_box_union(IbBox a, IbBox b) {
  return (IbBox){glms_vec2_minv(a.low, b.low), glms_vec2_maxv(a.high, b.high)};
}

static inline IbPoint ib_box_size(IbBox box) {
  return ib_sub(box.high, box.low);
}
