/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/align/contour.h"

#include <cglm/bezier.h>

#include "core/geom/order.h"

/* Nodes keep within this share of the length from the line, unless that takes more than so many. */
#define NODE_TOLERANCE 0.0005f
#define MOST_NODES 160

/* The line turns by more radians than this at a corner. On a smooth curve the tolerance leaves less
 * at each node. */
#define CORNER_ANGLE 0.5f

/* The `u` of the line's next point, from `*index` on, that is at `anchor` in the flattened curve.
 */
static double find_anchor(const IbMeasure *measure, const IbLine *flat, IbPoint anchor,
                          guint *index) {
  while (*index < ib_line_edges(flat) &&
         ib_distance(ib_line_point(flat, *index), anchor) > IB_FLATNESS)
    ++*index;
  return measure->places[*index];
}

/* Adds the steps after the first of the segment that runs from `start` to `end`. */
static void add_steps(const IbNode *from, const IbNode *to, double start, double end,
                      GArray *steps) {
  double lengths[IB_SEGMENT_STEPS + 1] = {0};
  IbPoint last = from->anchor;
  for (int i = 1; i <= IB_SEGMENT_STEPS; i++) {
    float t = (float)i / IB_SEGMENT_STEPS;
    IbPoint point = ib_point(glm_bezier(t, from->anchor.x, from->out.x, to->in.x, to->anchor.x),
                             glm_bezier(t, from->anchor.y, from->out.y, to->in.y, to->anchor.y));
    lengths[i] = lengths[i - 1] + ib_distance(last, point) + G_MINFLOAT;
    last = point;
  }
  for (int i = 1; i <= IB_SEGMENT_STEPS; i++)
    g_array_append_vals(
        steps, &(double){start + (end - start) * lengths[i] / lengths[IB_SEGMENT_STEPS]}, 1);
}

static GArray *list_steps(const IbMeasure *measure, const IbCurve *curve) {
  g_autoptr(IbLine) flat = ib_curve_flatten(curve, IB_FLATNESS);
  GArray *steps = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), &(double){0}, 1);
  guint segments = curve->n - !curve->closed, index = 0;
  for (guint i = 0; i < segments; i++) {
    const IbNode *from = &curve->nodes[i], *to = &curve->nodes[(i + 1) % curve->n];
    /* A loop ends where it starts, so the search must leave that point first. */
    if (MAX(ib_distance(from->out, from->anchor), ib_distance(to->in, from->anchor)) > 1)
      index = MIN(index + 1, ib_line_edges(flat));
    add_steps(from, to, g_array_index(steps, double, steps->len - 1),
              i + 1 == segments ? 1 : find_anchor(measure, flat, to->anchor, &index), steps);
  }
  return steps;
}

IbContour *ib_contour_new(IbLine *line, const IbCurve *curve) {
  IbContour *contour = g_new(IbContour, 1);
  *contour = (IbContour){line, ib_measure_new(line), .centre = ib_line_centroid(line)};
  for (int i = 0; i < IB_CONTOUR_SAMPLES; i++)
    contour->samples[i] =
        ib_sub(ib_measure_point(contour->measure, (i + 0.5) / IB_CONTOUR_SAMPLES), contour->centre);
  contour->orientation = ib_line_orientation(line);
  contour->steps =
      curve && contour->measure->length > 0 ? list_steps(contour->measure, curve) : NULL;
  return contour;
}

void ib_contour_free(IbContour *contour) {
  g_clear_pointer(&contour->steps, g_array_unref);
  g_clear_pointer(&contour->nodes, g_array_unref);
  ib_measure_free(contour->measure);
  ib_line_free(contour->line);
  g_free(contour);
}

static IbLine *simplify(const IbMeasure *measure) {
  for (float tolerance = MAX(NODE_TOLERANCE * (float)measure->length, IB_FLATNESS);;
       tolerance *= 2) {
    g_autoptr(IbLine) rough = ib_line_simplify(measure->line, tolerance);
    if (rough->n <= MOST_NODES)
      return g_steal_pointer(&rough);
  }
}

/* A closed line is simplified from its furthest point, so that it does not matter where it starts.
 */
static guint find_first(const IbContour *contour) {
  guint first = 0;
  for (guint i = 1; contour->line->closed && i < contour->line->n; i++)
    if (ib_distance2(contour->line->points[i], contour->centre) >
        ib_distance2(contour->line->points[first], contour->centre))
      first = i;
  return first;
}

static gboolean is_corner(const IbLine *line, guint index) {
  IbPoint here = line->points[index], before = ib_line_point(line, index + line->n - 1);
  return fabsf(ib_angle_between(ib_sub(here, before),
                                ib_sub(ib_line_point(line, index + 1), here))) > CORNER_ANGLE;
}

static void add_node(IbContour *contour, double u, gboolean is_corner) {
  IbContourNode node = {u, ib_sub(ib_measure_point(contour->measure, u), contour->centre),
                        is_corner};
  g_array_append_val(contour->nodes, node);
}

static int by_u(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const IbContourNode *)a)->u, ((const IbContourNode *)b)->u);
}

const GArray *ib_contour_nodes(IbContour *contour) {
  if (contour->nodes)
    return contour->nodes;
  contour->nodes = g_array_new(FALSE, FALSE, sizeof(IbContourNode));
  guint start = find_first(contour), edges = ib_line_edges(contour->line);
  g_autoptr(IbLine) line = ib_line_new(NULL, contour->line->n, contour->line->closed);
  for (guint i = 0; i < line->n; i++)
    line->points[i] = ib_line_point(contour->line, start + i);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  g_autoptr(IbLine) rough = simplify(measure);

  const double *places = measure->places;
  for (guint i = 0, first = 0, last; i < ib_line_edges(rough); i++, first = last) {
    last = i + 1 < ib_line_edges(rough) ? MIN(first + 1, edges) : edges;
    while (last < edges && ib_distance2(line->points[last], rough->points[i + 1]) > 0)
      last++;
    int steps = (int)ceil((places[last] - places[first]) * IB_CONTOUR_SAMPLES / 2);
    for (int step = 0; step < steps; step++)
      add_node(contour,
               fmod(contour->measure->places[start] + places[first] +
                        (places[last] - places[first]) * step / steps,
                    1),
               step == 0 && is_corner(rough, i));
  }
  if (!line->closed)
    add_node(contour, 1, TRUE);
  g_array_sort(contour->nodes, by_u);
  return contour->nodes;
}

static double knot_distance(const IbKnot *a, const IbKnot *b) {
  return (fabs(b->u[0] - a->u[0]) + fabs(b->u[1] - a->u[1])) / 2;
}

void ib_knots_sample(const GArray *knots, IbContour *const contours[2], guint n, IbPoint *from,
                     IbPoint *to) {
  const IbKnot *first = (IbKnot *)knots->data, *last = first + knots->len - 1, *knot = first;
  for (guint i = 0; i < n; i++) {
    double distance = knot_distance(first, last) * i / (n - 1);
    while (knot + 1 < last && knot_distance(first, knot + 1) <= distance)
      knot++;
    double share =
        (distance - knot_distance(first, knot)) / MAX(knot_distance(knot, knot + 1), DBL_EPSILON);
    for (int side = 0; side < 2; side++)
      (side ? to : from)[i] =
          ib_measure_point(contours[side]->measure,
                           knot->u[side] + MIN(share, 1) * (knot[1].u[side] - knot->u[side]));
  }
}
