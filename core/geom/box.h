/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* Exact bounds, where an IbRect has whole pixels. */
typedef struct {
  IbPoint low, high;
} IbBox;

/* Of at least one point. */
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

/* The point that lies in `to` as `point` does in `from`, which must not be flat. */
static inline IbPoint ib_box_carry(IbBox from, IbBox to, IbPoint point) {
  IbPoint fraction = glms_vec2_div(ib_sub(point, from.low), ib_box_size(from));
  return ib_add(to.low, glms_vec2_mul(fraction, ib_box_size(to)));
}
