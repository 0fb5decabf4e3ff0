/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/squash.h"

#include "core/geom/order.h"

#define STEPS 96

/* The aspect ratio must change by this factor, and the scaled outline must fit to within this
 * share of its diagonal. */
#define LEAST_SQUASH 1.15f
#define FIT 0.02f

/* The most that a point may lie from where the given knots put it, as a share of the length. */
#define MOST_SLIDE 0.15

gboolean ib_box_changes_proportions(IbBox from, IbBox to) {
  IbPoint before = ib_box_size(from), after = ib_box_size(to);
  float wider = after.x * before.y, taller = after.y * before.x;
  return MIN(wider, taller) > 0 && MAX(wider, taller) > LEAST_SQUASH * MIN(wider, taller);
}

static int rising(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(*(const double *)a, *(const double *)b);
}

/* Sorted values of `u`: even steps round the first line, and the knots, which may be corners. */
static GArray *list_parameters(const GArray *knots) {
  GArray *parameters = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint i = 0; i + 1 < knots->len; i++)
    g_array_append_val(parameters, g_array_index(knots, IbKnot, i).u[0]);
  for (int i = 0; i < STEPS; i++) {
    double u = g_array_index(knots, IbKnot, 0).u[0] + (i + 0.5) / STEPS;
    g_array_append_val(parameters, u);
  }
  g_array_sort(parameters, rising);
  return parameters;
}

GArray *ib_squash_knots(const IbMeasure *const lines[2], const GArray *knots) {
  IbBox from = ib_line_box(lines[0]->line), to = ib_line_box(lines[1]->line);
  if (!lines[0]->line->closed || !lines[1]->line->closed || !ib_box_changes_proportions(from, to))
    return NULL;

  const IbKnot *given = (IbKnot *)knots->data;
  double sign = given[1].u[1] > given[0].u[1] ? 1 : -1;
  g_autoptr(GArray) parameters = list_parameters(knots);
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(IbKnot));
  for (guint i = 0; i < parameters->len; i++) {
    double u = g_array_index(parameters, double, i), by_length = ib_knots_map(knots, 0, u);
    IbPoint squashed = ib_box_carry(from, to, ib_measure_point(lines[0], u));
    double slide = remainder(ib_measure_nearest(lines[1], squashed) - by_length, 1);
    IbKnot knot = {{u, by_length + slide}};
    if (fabs(slide) > MOST_SLIDE || ib_distance(ib_measure_point(lines[1], knot.u[1]), squashed) >
                                        FIT * ib_norm(ib_box_size(to)))
      return NULL;

    const IbKnot *first = (IbKnot *)found->data;
    if (i == 0 || (sign * (knot.u[1] - first[found->len - 1].u[1]) > 1e-6 &&
                   sign * (knot.u[1] - first->u[1]) < 1 - 1e-6))
      g_array_append_val(found, knot);
  }
  IbKnot end = g_array_index(found, IbKnot, 0);
  end = (IbKnot){{end.u[0] + 1, end.u[1] + sign}};
  g_array_append_val(found, end);
  return g_steal_pointer(&found);
}
