/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/stroke.h"

#include <stdlib.h>

#include "core/geom/order.h"
#include "core/geom/sets.h"

IbStroke *ib_stroke_new(const IbPath *path, guint index, const IbStyle *style) {
  IbStroke *stroke = g_new0(IbStroke, 1);
  stroke->path = path;
  stroke->index = index;
  stroke->line = ib_curve_flatten(path->curves->pdata[index], IB_FLATNESS);
  stroke->measure = ib_measure_new(stroke->line);
  stroke->style = *style;
  stroke->shape = stroke;
  if (!stroke->line->closed)
    stroke->style.fill = (IbColor){0};
  return stroke;
}

void ib_stroke_free(IbStroke *stroke) {
  ib_measure_free(stroke->measure);
  ib_line_free(stroke->line);
  g_clear_pointer(&stroke->pressure, g_array_unref);
  g_free(stroke);
}

gboolean ib_stroke_is_loop(const IbStroke *stroke) {
  const IbLine *line = stroke->line;
  float gap = ib_distance(line->points[0], line->points[line->n - 1]),
        width = MAX(stroke->style.pen.width, 1);
  return line->closed || (gap < width / 2 && stroke->measure->length > 2 * IB_PI * width);
}

float ib_stroke_pressure(const IbStroke *stroke, double u) {
  if (!stroke->pressure)
    return 1;
  const float *values = (float *)stroke->pressure->data;
  guint last = stroke->pressure->len - 1;
  if (stroke->line->closed && (u < 0 || u > 1))
    u -= floor(u);
  double at = CLAMP(u, 0, 1) * last;
  guint i = (guint)at;
  return ib_mix(values[i], values[MIN(i + 1, last)], at - i);
}

/* Whether `inner` lies inside `outer`, given that they do not cross. They may touch. */
static gboolean is_inside(const IbStroke *inner, const IbStroke *outer) {
  int votes = 0;
  for (int i = 0; i < 3; i++)
    votes += ib_line_contains(outer->line, ib_measure_point(inner->measure, 0.1 + 0.31 * i));
  return votes >= 2;
}

/* A filled stroke. */
typedef struct {
  guint index;
  IbRect bounds;
  double area;
} Fill;

static int leftmost_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Fill *)a)->bounds.x, ((const Fill *)b)->bounds.x);
}

/* If the areas are equal, the earlier stroke counts as the larger. */
static gboolean is_larger(const Fill *a, const Fill *b) {
  return a->area > b->area || (a->area == b->area && a->index < b->index);
}

/* `outlines` has the tightest fill around each stroke so far. */
static void join_if_nested(IbStroke **strokes, const Fill *small, const Fill *large, guint *shapes,
                           const Fill **outlines) {
  gboolean crosses = ib_line_crosses(strokes[small->index]->line, strokes[large->index]->line);
  if (!crosses && !is_inside(strokes[small->index], strokes[large->index]))
    return;
  ib_sets_join(shapes, small->index, large->index);
  const Fill *known = outlines[small->index];
  if (!crosses && (!known || large->area < known->area ||
                   (large->area == known->area && large->index < known->index))) {
    outlines[small->index] = large;
    strokes[small->index]->outline = strokes[large->index];
  }
}

/* Sweeps from the left, so that only fills that overlap in x are compared. */
static void find_shapes_in_path(IbStroke **strokes, guint n) {
  g_autofree Fill *fills = g_new(Fill, n);
  g_autofree const Fill **outlines = g_new0(const Fill *, n);
  g_autofree guint *shapes = ib_sets_new(n);
  guint count = 0;
  for (guint i = 0; i < n; i++) {
    double area = ib_style_has_fill(&strokes[i]->style) ? fabs(ib_line_area(strokes[i]->line)) : 0;
    if (area > 0)
      fills[count++] = (Fill){i, ib_line_bounds(strokes[i]->line, 0), area};
  }
  qsort(fills, count, sizeof *fills, leftmost_first);

  for (const Fill *a = fills, *end = fills + count; a < end; a++)
    for (const Fill *b = a + 1; b < end && b->bounds.x < a->bounds.x + a->bounds.width; b++)
      if (!ib_rect_is_empty(ib_rect_intersect(a->bounds, b->bounds)))
        join_if_nested(strokes, is_larger(a, b) ? b : a, is_larger(a, b) ? a : b, shapes, outlines);
  for (guint i = 0; i < n; i++)
    strokes[i]->shape = strokes[ib_sets_find(shapes, i)];
}

void ib_strokes_find_shapes(GPtrArray *strokes) {
  IbStroke **all = (IbStroke **)strokes->pdata;
  for (guint first = 0, end = 0; first < strokes->len; first = end) {
    while (end < strokes->len && all[end]->path == all[first]->path)
      end++;
    find_shapes_in_path(all + first, end - first);
  }
}
