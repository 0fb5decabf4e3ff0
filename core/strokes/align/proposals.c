/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/align/proposals.h"

#include "core/strokes/align/elastic.h"

#define N IB_CONTOUR_SAMPLES

/* The halves of a symmetric outline differ by less than this share of its radius. */
#define ASYMMETRY 0.04f

/* The most shifts that one pass tries, as each takes time in proportion to the points. */
#define MAX_SHIFTS 512

IbPoint ib_correlate(const IbPoint *from, const IbPoint *to, int n, int shift, gboolean reversed) {
  IbPoint sum = ib_point(0, 0);
  for (int i = 0, j = (shift + n - reversed) % n; i < n; i++) {
    sum = ib_add(sum, ib_point(ib_dot(from[i], to[j]), ib_cross(from[i], to[j])));
    j = reversed ? (j == 0 ? n : j) - 1 : (j + 1 == n ? 0 : j + 1);
  }
  return sum;
}

static float agreement_at(const IbPoint *from, const IbPoint *to, int n, int shift,
                          gboolean reversed) {
  return ib_correlate(from, to, n, (shift + n) % n, reversed).x;
}

/* The shift at which two cyclic lists agree best, with the fraction that a parabola gives. Long
 * lists are searched from coarse to fine. */
static double best_shift(const IbPoint *from, const IbPoint *to, int n, gboolean reversed) {
  int best = 0;
  float most = -G_MAXFLOAT;
  for (int first = 0, count = n, stride = 0; stride != 1;
       first = best - stride, count = 2 * stride + 1) {
    stride = 1 + (count - 1) / MAX_SHIFTS;
    for (int shift = first; shift < first + count; shift += stride) {
      float agreement = agreement_at(from, to, n, shift, reversed);
      best = agreement > most ? (shift + n) % n : best;
      most = MAX(most, agreement);
    }
  }
  float before = most - agreement_at(from, to, n, best - 1, reversed),
        after = most - agreement_at(from, to, n, best + 1, reversed);
  return best + (before - after) / (2 * (before + after) + G_MINFLOAT);
}

static IbPoint *list_anchors(const IbContour *contour, IbAffine map, int n) {
  IbPoint *anchors = g_new0(IbPoint, n);
  for (int i = 0; i < n; i++) {
    double u = g_array_index(contour->steps, double, i *IB_SEGMENT_STEPS);
    anchors[i] =
        ib_affine_vector(map, ib_sub(ib_measure_point(contour->measure, u), contour->centre));
  }
  return anchors;
}

/* Whether the last knot says nothing, as it lies on the way from the one before it to `next`. */
static gboolean ends_redundantly(const GArray *knots, IbKnot next) {
  const IbKnot *last = &g_array_index(knots, IbKnot, knots->len - 1), *before = last - 1;
  double taken[2], whole[2];
  for (int side = 0; side < 2; side++) {
    taken[side] = last->u[side] - before->u[side];
    whole[side] = next.u[side] - before->u[side];
  }
  return fabs(taken[0] * whole[1] - taken[1] * whole[0]) <= FLT_EPSILON * hypot(whole[0], whole[1]);
}

GArray *ib_propose_anchors(IbContour *const contours[2], IbAffine map, gboolean reversed) {
  const GArray *first = contours[0]->steps, *second = contours[1]->steps;
  gboolean closed = contours[0]->line->closed;
  if (!first || !second || first->len != second->len || closed != contours[1]->line->closed)
    return NULL;
  int steps = (int)first->len - 1, n = steps / IB_SEGMENT_STEPS, start = reversed * steps;
  if (closed) {
    g_autofree IbPoint *from = list_anchors(contours[0], map, n);
    g_autofree IbPoint *to = list_anchors(contours[1], ib_affine_identity(), n);
    start = ((int)lround(best_shift(from, to, n, reversed)) + n - reversed) % n * IB_SEGMENT_STEPS;
  }
  GArray *knots = ib_knots_new();
  for (int i = 0; i <= steps; i++) {
    int j = start + (reversed ? -i : i), lap = (j > steps) - (j < 0);
    IbKnot knot = {
        {g_array_index(first, double, i), g_array_index(second, double, j - lap * steps) + lap}};
    if (i > 0 && (i - 1) % IB_SEGMENT_STEPS > 0 && ends_redundantly(knots, knot))
      g_array_set_size(knots, knots->len - 1);
    g_array_append_val(knots, knot);
  }
  return knots;
}

/* Where two contours should start if they are matched evenly by length. */
static IbKnot find_start(IbContour *const contours[2], gboolean reversed) {
  if (!contours[0]->line->closed && !contours[1]->line->closed)
    return (IbKnot){{0, reversed}};
  double shift = best_shift(contours[0]->samples, contours[1]->samples, N, reversed) / N;
  return contours[1]->line->closed ? (IbKnot){{0, shift}}
                                   : (IbKnot){{reversed ? shift : -shift, reversed}};
}

/* There is a knot at each node of the first contour, since a map may stretch it unevenly. */
static GArray *match_evenly(IbContour *first, IbKnot start, gboolean reversed) {
  GArray *knots = g_array_append_val(ib_knots_new(), start);
  const GArray *nodes = ib_contour_nodes(first);
  for (guint i = 0; i < 2 * nodes->len; i++) {
    double way = floor(start.u[0]) + (i >= nodes->len) +
                 g_array_index(nodes, IbContourNode, i % nodes->len).u - start.u[0];
    if (way > 0 && way < 1)
      g_array_append_vals(knots,
                          &(IbKnot){{start.u[0] + way, start.u[1] + (reversed ? -way : way)}}, 1);
  }
  return g_array_append_vals(knots, &(IbKnot){{start.u[0] + 1, start.u[1] + (reversed ? -1 : 1)}},
                             1);
}

/* The `u` on a line of what is at `u` on a mapped copy of it. */
static double unmap(const IbMeasure *line, const IbMeasure *copy, double u) {
  double lap = line->line->closed ? floor(u) : 0;
  guint i = ib_bracket(copy->places, ib_line_edges(copy->line) + 1, u - lap);
  double share =
      (u - lap - copy->places[i]) / MAX(copy->places[i + 1] - copy->places[i], DBL_EPSILON);
  return lap + line->places[i] + share * (line->places[i + 1] - line->places[i]);
}

GArray *ib_propose_mapped(IbContour *const contours[2], IbAffine map, gboolean reversed,
                          gboolean is_elastic) {
  g_autoptr(IbContour) mapped = ib_contour_new(ib_line_mapped(contours[0]->line, map), NULL);
  IbContour *pair[] = {mapped, contours[1]};
  IbKnot start = find_start(pair, reversed);
  GArray *knots =
      is_elastic ? ib_elastic_match(pair, start, reversed) : match_evenly(mapped, start, reversed);
  for (guint i = 0; mapped->measure->length > 0 && i < knots->len; i++) {
    double *u = &g_array_index(knots, IbKnot, i).u[0];
    *u = unmap(contours[0]->measure, mapped->measure, *u);
  }
  return knots;
}

/* Finds the `u` at which the outline crosses its mirror axis, furthest along that axis. `axis` is
 * 0 for x and 1 for y. FALSE if it has no such axis. */
static gboolean find_pole(const IbContour *contour, int axis, double *pole) {
  IbPoint mirrored[N];
  for (int i = 0; i < N; i++) {
    mirrored[i] = contour->samples[i];
    mirrored[i].raw[!axis] *= -1;
  }
  *pole = best_shift(mirrored, contour->samples, N, TRUE) / N / 2;
  float error = 0, size = 0;
  for (int i = 0; i < N; i++) {
    IbPoint other =
        ib_sub(ib_measure_point(contour->measure, 2 * *pole - (i + 0.5) / N), contour->centre);
    error += ib_distance2(mirrored[i], other);
    size += glms_vec2_norm2(other);
  }
  *pole += 0.5 * (ib_measure_point(contour->measure, *pole).raw[axis] <
                  ib_measure_point(contour->measure, *pole + 0.5).raw[axis]);
  return error < ASYMMETRY * ASYMMETRY * size;
}

GArray *ib_propose_symmetric(IbContour *const contours[2], gboolean reversed) {
  double poles[2], way = reversed ? -0.5 : 0.5;
  for (int axis = 1; axis >= 0 && contours[0]->line->closed && contours[1]->line->closed; axis--) {
    if (!find_pole(contours[0], axis, &poles[0]) || !find_pole(contours[1], axis, &poles[1]))
      continue;
    g_autoptr(IbContour) first =
        ib_contour_new(ib_measure_slice(contours[0]->measure, poles[0], poles[0] + 0.5), NULL);
    g_autoptr(IbContour) second =
        ib_contour_new(ib_measure_slice(contours[1]->measure, poles[1], poles[1] + way), NULL);
    g_autoptr(GArray) half = ib_elastic_match((IbContour *[]){first, second}, (IbKnot){0}, FALSE);
    GArray *knots = ib_knots_new();
    for (guint i = 0, last = 2 * half->len - 2; i <= last; i++) {
      const double *u = g_array_index(half, IbKnot, MIN(i, last - i)).u;
      gboolean is_back = i >= half->len;
      IbKnot knot = {{poles[0] + 0.5 * (is_back ? 2 - u[0] : u[0]),
                      poles[1] + way * (is_back ? 2 - u[1] : u[1])}};
      g_array_append_val(knots, knot);
    }
    return knots;
  }
  return NULL;
}
