/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/rect.h"

/* Coordinates are clamped to this many pixels, so that sums of them fit an int. */
#define MAX_COORDINATE 1e8f

IbRect ib_rect_intersect(IbRect a, IbRect b) {
  int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
  IbRect both = {x, y, MIN(a.x + a.width, b.x + b.width) - x,
                 MIN(a.y + a.height, b.y + b.height) - y};
  return ib_rect_is_empty(both) ? (IbRect){0} : both;
}

IbRect ib_rect_union(IbRect a, IbRect b) {
  if (ib_rect_is_empty(a) || ib_rect_is_empty(b))
    return ib_rect_is_empty(a) ? b : a;
  int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
  return (IbRect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                  MAX(a.y + a.height, b.y + b.height) - y};
}

gboolean ib_rect_covers(IbRect outer, IbRect inner) {
  return ib_rect_area(ib_rect_intersect(outer, inner)) == ib_rect_area(inner);
}

float ib_rect_gap(IbRect a, IbRect b) {
  IbRect both = ib_rect_union(a, b);
  return hypotf(MAX(both.width - a.width - b.width, 0), MAX(both.height - a.height - b.height, 0));
}

static int clamped_floor(float value) {
  return (int)floorf(fmaxf(-MAX_COORDINATE, fminf(value, MAX_COORDINATE)));
}

IbRect ib_rect_around(const IbPoint *points, guint n, float margin) {
  if (n == 0)
    return (IbRect){0};
  IbBox box = ib_box_around(points, n);
  int x = clamped_floor(box.low.x - margin), y = clamped_floor(box.low.y - margin);
  return (IbRect){x, y, clamped_floor(box.high.x + margin) + 1 - x,
                  clamped_floor(box.high.y + margin) + 1 - y};
}
