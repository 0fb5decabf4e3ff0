/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/measure.h"

IbMeasure *ib_measure_new(const IbLine *line) {
  guint edges = ib_line_edges(line);
  IbMeasure *measure = g_malloc0(sizeof(IbMeasure) + (edges + 1) * sizeof(double));
  measure->line = line;
  for (guint i = 0; i < edges; i++) {
    measure->length += ib_distance(line->points[i], ib_line_point(line, i + 1));
    measure->places[i + 1] = measure->length;
  }
  for (guint i = 1; measure->length > 0 && i <= edges; i++)
    measure->places[i] /= measure->length;
  return measure;
}

void ib_measure_free(IbMeasure *measure) {
  g_free(measure);
}

guint ib_bracket(const double *values, guint n, double value) {
  guint low = 0, high = MAX(n, 2) - 1;
  while (high - low > 1) {
    guint middle = (low + high) / 2;
    if (values[middle] <= value)
      low = middle;
    else
      high = middle;
  }
  return low;
}

IbPoint ib_measure_point(const IbMeasure *measure, double u) {
  const IbLine *line = measure->line;
  if (measure->length == 0)
    return line->points[0];
  if (!line->closed && u >= 1)
    return line->points[line->n - 1];

  u = line->closed ? u - floor(u) : MAX(u, 0);
  guint i = ib_bracket(measure->places, ib_line_edges(line) + 1, u);
  double span = measure->places[i + 1] - measure->places[i];
  return ib_lerp(line->points[i], ib_line_point(line, i + 1),
                 span > 0 ? (u - measure->places[i]) / span : 0);
}

IbPoint ib_measure_direction(const IbMeasure *measure, double u, double reach) {
  double step = measure->length > 0 ? MIN(reach / measure->length, 0.2) : 0;
  return ib_unit(ib_sub(ib_measure_point(measure, u + step), ib_measure_point(measure, u - step)));
}

double ib_measure_nearest(const IbMeasure *measure, IbPoint point) {
  const IbLine *line = measure->line;
  double u = 0;
  float least = G_MAXFLOAT;
  for (guint i = 0; i < ib_line_edges(line); i++) {
    IbPoint a = line->points[i], b = ib_line_point(line, i + 1);
    float t = ib_project(point, a, b), distance = ib_distance2(point, ib_lerp(a, b, t));
    if (distance < least) {
      least = distance;
      u = measure->places[i] + t * (measure->places[i + 1] - measure->places[i]);
    }
  }
  return u;
}

void ib_measure_sample(const IbMeasure *measure, guint n, IbPoint *points) {
  double steps = measure->line->closed ? n : MAX(n, 2) - 1;
  for (guint i = 0; i < n; i++)
    points[i] = ib_measure_point(measure, i / steps);
}

IbLine *ib_measure_slice(const IbMeasure *measure, double from, double to) {
  const IbLine *line = measure->line;
  double low = MIN(from, to), high = MAX(from, to);
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(IbPoint));

  IbPoint end = ib_measure_point(measure, low);
  g_array_append_val(points, end);
  for (int lap = (int)floor(low); lap < high; lap++)
    for (guint i = 0; i < line->n; i++)
      if (lap + measure->places[i] > low && lap + measure->places[i] < high)
        g_array_append_val(points, line->points[i]);
  end = ib_measure_point(measure, high);
  g_array_append_val(points, end);

  IbLine *slice = ib_line_new(NULL, points->len, FALSE);
  for (guint i = 0; i < slice->n; i++)
    slice->points[i] = g_array_index(points, IbPoint, from <= to ? i : slice->n - 1 - i);
  return slice;
}

double ib_measure_steps(const IbMeasure *measure, double spacing) {
  return fmax(round(measure->length / spacing), measure->line->closed ? 3 : 1);
}
