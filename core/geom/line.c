/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/line.h"
#include "core/geom/order.h"

/* A closed line with less area than this share of its length squared is too thin to have an
 * orientation. */
#define LEAST_AREA 0.0005

#include <string.h>

/* Edges are tested for crossing in runs of this many, each with a bounding box. */
#define RUN 16

IbLine *ib_line_new(const IbPoint *points, guint n, gboolean closed) {
  g_assert(n > 0);
  IbLine *line = g_malloc0(sizeof(IbLine) + n * sizeof(IbPoint));
  line->n = n;
  line->closed = closed;
  if (points)
    memcpy(line->points, points, n * sizeof(IbPoint));
  return line;
}

IbLine *ib_line_copy(const IbLine *line) {
  return ib_line_new(line->points, line->n, line->closed);
}

void ib_line_free(IbLine *line) {
  g_free(line);
}

gboolean ib_line_equal(const IbLine *a, const IbLine *b) {
  return a->n == b->n && a->closed == b->closed &&
         memcmp(a->points, b->points, a->n * sizeof(IbPoint)) == 0;
}

double ib_line_length(const IbLine *line) {
  double length = 0;
  for (guint i = 0; i < ib_line_edges(line); i++)
    length += ib_distance(line->points[i], ib_line_point(line, i + 1));
  return length;
}

IbPoint ib_line_centroid(const IbLine *line) {
  double x = 0, y = 0, length = 0;
  for (guint i = 0; i < ib_line_edges(line); i++) {
    IbPoint a = line->points[i], b = ib_line_point(line, i + 1);
    double step = ib_distance(a, b);
    x += step * (a.x + b.x) / 2;
    y += step * (a.y + b.y) / 2;
    length += step;
  }
  return length > 0 ? ib_point(x / length, y / length) : line->points[0];
}

double ib_line_area(const IbLine *line) {
  double area = 0;
  for (guint i = 2; i < line->n; i++)
    area += ib_cross(ib_sub(line->points[i - 1], line->points[0]),
                     ib_sub(line->points[i], line->points[0]));
  return area / 2;
}

int ib_line_orientation(const IbLine *line) {
  double area = line->closed ? ib_line_area(line) : 0, length = ib_line_length(line);
  return fabs(area) > LEAST_AREA * length * length ? IB_COMPARE(area, 0) : 0;
}

gboolean ib_line_contains(const IbLine *line, IbPoint point) {
  gboolean inside = FALSE;
  for (guint i = 0; i < line->n; i++) {
    IbPoint a = line->points[i], b = ib_line_point(line, i + 1);
    if ((a.y > point.y) != (b.y > point.y) &&
        point.x < ib_mix(a.x, b.x, (point.y - a.y) / (b.y - a.y)))
      inside = !inside;
  }
  return inside;
}

/* Whether `c` and `d` lie on opposite sides of the line through `a` and `b`. */
static gboolean straddles(IbPoint a, IbPoint b, IbPoint c, IbPoint d) {
  /* Rounding must not make two edges of one straight run cross. */
  IbPoint along = ib_sub(b, a);
  float epsilon = 1e-3f * ib_norm(along);
  float first = ib_cross(along, ib_sub(c, a)), second = ib_cross(along, ib_sub(d, a));
  return MIN(first, second) < -epsilon && MAX(first, second) > epsilon;
}

static gboolean runs_cross(const IbLine *a, guint from_a, const IbLine *b, guint from_b) {
  for (guint i = from_a; i < MIN(from_a + RUN, ib_line_edges(a)); i++)
    for (guint j = from_b; j < MIN(from_b + RUN, ib_line_edges(b)); j++) {
      IbPoint p = a->points[i], q = ib_line_point(a, i + 1);
      IbPoint r = b->points[j], s = ib_line_point(b, j + 1);
      if (straddles(p, q, r, s) && straddles(r, s, p, q))
        return TRUE;
    }
  return FALSE;
}

/* A bounding volume hierarchy in an array: box i encloses boxes 2i and 2i + 1, and the leaf for run
 * r is box `runs` + r. */
typedef struct {
  const IbLine *line;
  guint runs;
  IbRect *boxes;
} BoxTree;

static BoxTree build_tree(const IbLine *line) {
  guint runs = line->n / RUN + 1;
  IbRect *boxes = g_new0(IbRect, 2 * (gsize)runs);
  for (guint i = 0; i < ib_line_edges(line); i += RUN) {
    guint n = MIN(RUN, line->n - i);
    IbPoint next = ib_line_point(line, line->closed ? i + n : MIN(i + n, line->n - 1));
    boxes[runs + i / RUN] =
        ib_rect_union(ib_rect_around(line->points + i, n, 0), ib_rect_around(&next, 1, 0));
  }
  for (gsize i = runs - 1; i > 0; i--)
    boxes[i] = ib_rect_union(boxes[2 * i], boxes[2 * i + 1]);
  return (BoxTree){line, runs, boxes};
}

static gboolean boxes_cross(const BoxTree *a, guint i, const BoxTree *b, guint j) {
  if (ib_rect_is_empty(ib_rect_intersect(a->boxes[i], b->boxes[j])))
    return FALSE;
  if (i >= a->runs && j >= b->runs)
    return runs_cross(a->line, (i - a->runs) * RUN, b->line, (j - b->runs) * RUN);
  if (i >= a->runs)
    return boxes_cross(b, j, a, i);
  /* A line against itself needs each pair only once. */
  if (a->line == b->line && i == j)
    return boxes_cross(a, 2 * i, a, 2 * i) || boxes_cross(a, 2 * i, a, 2 * i + 1) ||
           boxes_cross(a, 2 * i + 1, a, 2 * i + 1);
  return boxes_cross(b, j, a, 2 * i) || boxes_cross(b, j, a, 2 * i + 1);
}

gboolean ib_line_crosses(const IbLine *a, const IbLine *b) {
  BoxTree first = build_tree(a), second = build_tree(b);
  gboolean crosses = boxes_cross(&first, 1, &second, 1);
  g_free(first.boxes);
  g_free(second.boxes);
  return crosses;
}

/* The point between `first` and `last` that is furthest from their chord, or `first` if none is
 * further than `tolerance`. */
static guint furthest_point(const IbLine *line, guint first, guint last, float tolerance) {
  guint furthest = first;
  for (guint i = first + 1; i < last; i++) {
    float distance =
        ib_segment_distance(line->points[i], line->points[first], ib_line_point(line, last));
    if (distance > tolerance) {
      tolerance = distance;
      furthest = i;
    }
  }
  return furthest;
}

IbLine *ib_line_simplify(const IbLine *line, float tolerance) {
  g_autofree guint *pending = g_new(guint, line->n + 1);
  g_autofree IbPoint *kept = g_new(IbPoint, line->n + 1);
  guint depth = 0, n = 0, first = 0;

  kept[n++] = line->points[0];
  if (line->n > 1)
    pending[depth++] = ib_line_edges(line);
  while (depth > 0) {
    guint split = furthest_point(line, first, pending[depth - 1], tolerance);
    if (split != first) {
      pending[depth++] = split;
    } else {
      first = pending[--depth];
      if (first < line->n)
        kept[n++] = line->points[first];
    }
  }
  return ib_line_new(kept, n, line->closed);
}
