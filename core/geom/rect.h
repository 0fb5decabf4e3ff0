/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/box.h"

/* A rectangle of whole pixels. One with no width or height is empty, wherever it is. */
typedef struct {
  int x, y, width, height;
} IbRect;

static inline gboolean ib_rect_is_empty(IbRect rect) {
  return rect.width <= 0 || rect.height <= 0;
}

static inline gsize ib_rect_area(IbRect rect) {
  return ib_rect_is_empty(rect) ? 0 : (gsize)rect.width * rect.height;
}

static inline gboolean ib_rect_has(IbRect rect, int x, int y) {
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

/* The index of the pixel (x, y) in an array that covers `rect` row by row. */
static inline gsize ib_rect_index(IbRect rect, int x, int y) {
  return (gsize)(y - rect.y) * rect.width + (x - rect.x);
}

/* The index of the pixel that a point lies in, which must be in the rectangle. */
static inline gsize ib_rect_index_at(IbRect rect, IbPoint point) {
  return ib_rect_index(rect, (int)floorf(point.x), (int)floorf(point.y));
}

/* The four pixels round a point, for bilinear sampling of an array that covers a rectangle. */
typedef struct {
  gsize index, right, down; /* the top left pixel's index, and the offsets to the others */
  float across, below;      /* the weights of the right and lower pixels, 0 to 1 */
} IbSquare;

/* Pixel centres are at half-integers. Points outside the rectangle are clamped to its edge. */
static inline IbSquare ib_rect_square(IbRect rect, IbPoint point) {
  float u = CLAMP(point.x - 0.5f - rect.x, 0, rect.width - 1),
        v = CLAMP(point.y - 0.5f - rect.y, 0, rect.height - 1);
  int x = (int)u, y = (int)v;
  return (IbSquare){(gsize)y * rect.width + x, x + 1 < rect.width,
                    y + 1 < rect.height ? rect.width : 0, u - x, v - y};
}

static inline IbRect ib_rect_grow(IbRect rect, int margin) {
  return (IbRect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                  rect.height + 2 * margin};
}

/* The pixels that cover it once all coordinates are halved. */
static inline IbRect ib_rect_halve(IbRect rect) {
  int x = rect.x >> 1, y = rect.y >> 1;
  return (IbRect){x, y, ((rect.x + rect.width + 1) >> 1) - x,
                  ((rect.y + rect.height + 1) >> 1) - y};
}

static inline IbPoint ib_rect_centre(IbRect rect) {
  return ib_point(rect.x + rect.width / 2.0f, rect.y + rect.height / 2.0f);
}

/* The first pixel whose centre lies at or past `value`, clamped to `first`..`first + count`. */
static inline int ib_first_pixel(float value, int first, int count) {
  float shifted = CLAMP(value - 0.5f - first, 0, count);
  int whole = (int)shifted;
  return first + whole + (whole < shifted);
}

IbRect ib_rect_intersect(IbRect a, IbRect b);
IbRect ib_rect_union(IbRect a, IbRect b);
gboolean ib_rect_covers(IbRect outer, IbRect inner);

/* The distance between the two in pixels, which is 0 if they touch or overlap. */
float ib_rect_gap(IbRect a, IbRect b);

/* The pixels within `margin` of the points' bounding box; empty for no points. */
IbRect ib_rect_around(const IbPoint *points, guint n, float margin);
