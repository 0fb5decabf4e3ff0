/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/stroke.h"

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

float ib_stroke_pressure(const IbStroke *stroke, double place) {
  if (!stroke->pressure)
    return 1;
  const float *values = (float *)stroke->pressure->data;
  guint last = stroke->pressure->len - 1;
  if (stroke->line->closed && (place < 0 || place > 1))
    place -= floor(place);
  double at = CLAMP(place, 0, 1) * last;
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

static void find_shapes_in_path(IbStroke **strokes, guint n) {
  g_autofree IbRect *bounds = g_new0(IbRect, n);
  g_autofree double *areas = g_new0(double, n);
  g_autofree guint *shapes = ib_sets_new(n);
  for (guint i = 0; i < n; i++)
    if (ib_style_has_fill(&strokes[i]->style)) {
      bounds[i] = ib_line_bounds(strokes[i]->line, 0);
      areas[i] = fabs(ib_line_area(strokes[i]->line));
    }

  for (guint i = 0; i < n; i++) {
    double tightest = G_MAXDOUBLE;
    for (guint j = 0; areas[i] > 0 && j < n; j++) {
      gboolean larger = areas[j] > areas[i] || (areas[j] == areas[i] && j < i);
      if (!larger || ib_rect_is_empty(ib_rect_intersect(bounds[i], bounds[j])))
        continue;
      gboolean crosses = ib_line_crosses(strokes[i]->line, strokes[j]->line);
      if (!crosses && !is_inside(strokes[i], strokes[j]))
        continue;
      ib_sets_join(shapes, i, j);
      if (!crosses && areas[j] < tightest) {
        tightest = areas[j];
        strokes[i]->outline = strokes[j];
      }
    }
  }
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
