/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/curve.h"

#include <string.h>

/* The most times that a segment is subdivided: enough for a curve a million pixels across. */
#define MAX_DEPTH 13

/* Points that are closer than this many pixels are merged. */
#define MERGE_DISTANCE 1e-3f

IbCurve *ib_curve_new(const IbNode *nodes, guint n, gboolean closed) {
  g_assert(n > 0);
  IbCurve *curve = g_malloc0(sizeof(IbCurve) + n * sizeof(IbNode));
  curve->n = n;
  curve->closed = closed;
  if (nodes)
    memcpy(curve->nodes, nodes, n * sizeof(IbNode));
  return curve;
}

void ib_curve_free(IbCurve *curve) {
  g_free(curve);
}

IbCurve *ib_curve_from_line(const IbLine *line) {
  IbCurve *curve = ib_curve_new(NULL, line->n, line->closed);
  for (guint i = 0; i < line->n; i++)
    curve->nodes[i] = (IbNode){line->points[i], line->points[i], line->points[i]};
  return curve;
}

static void flatten_segment(const IbPoint p[4], float tolerance, int depth, GArray *points) {
  if (depth == MAX_DEPTH || (ib_segment_distance(p[1], p[0], p[3]) <= tolerance &&
                             ib_segment_distance(p[2], p[0], p[3]) <= tolerance)) {
    if (ib_distance(p[3], g_array_index(points, IbPoint, points->len - 1)) > MERGE_DISTANCE)
      g_array_append_val(points, p[3]);
    return;
  }
  IbPoint a = ib_lerp(p[0], p[1], 0.5f), b = ib_lerp(p[1], p[2], 0.5f),
          c = ib_lerp(p[2], p[3], 0.5f);
  IbPoint ab = ib_lerp(a, b, 0.5f), bc = ib_lerp(b, c, 0.5f), middle = ib_lerp(ab, bc, 0.5f);
  flatten_segment((IbPoint[]){p[0], a, ab, middle}, tolerance, depth + 1, points);
  flatten_segment((IbPoint[]){middle, bc, c, p[3]}, tolerance, depth + 1, points);
}

IbLine *ib_curve_flatten(const IbCurve *curve, float tolerance) {
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  g_array_append_val(points, curve->nodes[0].anchor);
  for (guint i = 0; i < (curve->closed ? curve->n : curve->n - 1); i++) {
    const IbNode *from = &curve->nodes[i], *to = &curve->nodes[(i + 1) % curve->n];
    flatten_segment((IbPoint[]){from->anchor, from->out, to->in, to->anchor}, tolerance, 0, points);
  }
  guint n = points->len;
  if (curve->closed && n > 1)
    n--;
  return ib_line_new((IbPoint *)points->data, n, curve->closed && n > 1);
}
