/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/morph-build.h"

#include "core/geom/corners.h"
#include "core/geom/order.h"
#include "core/strokes/match/descriptor.h"

/* Points that are closer than this many pixels in both keys are merged. */
#define ONE_POINT 1e-3f

/* A value of `u` at which a morph needs a point. */
typedef struct {
  double u;
  gboolean is_corner;
} Stop;

static int by_u(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Stop *)a)->u, ((const Stop *)b)->u);
}

/* Every point of the line, so that the key comes out exactly, and every step of its pressure. */
static GArray *list_stops(const IbMeasure *measure, const IbStroke *stroke) {
  GArray *stops = g_array_new(FALSE, FALSE, sizeof(Stop));
  g_autoptr(GArray) corners = ib_corners_find(measure);
  for (guint i = 0, next = 0; i < measure->line->n; i++) {
    Stop stop = {measure->places[i],
                 next < corners->len &&
                     g_array_index(corners, IbCorner, next).place == measure->places[i]};
    next += stop.is_corner;
    g_array_append_val(stops, stop);
  }
  guint steps = stroke->pressure ? (guint)ceil((stroke->pressure->len - 1) * measure->length /
                                               MAX(stroke->measure->length, ONE_POINT))
                                 : 0;
  for (guint i = 1; i < steps; i++)
    g_array_append_vals(stops, &(Stop){(double)i / steps, FALSE}, 1);
  g_array_sort(stops, by_u);
  return stops;
}

/* Appends the stops that lie from `from` to `to`, each with its share of that way as its `u`. */
static void add_stops_between(const GArray *stops, double from, double to, GArray *shares) {
  double low = MIN(from, to), high = MAX(from, to);
  for (double lap = floor(low); lap <= high && low < high; lap++) {
    guint first = 0;
    for (guint end = stops->len; first < end;) {
      guint middle = (first + end) / 2;
      if (g_array_index(stops, Stop, middle).u + lap < low)
        first = middle + 1;
      else
        end = middle;
    }
    for (; first < stops->len && g_array_index(stops, Stop, first).u + lap <= high; first++) {
      Stop stop = g_array_index(stops, Stop, first);
      stop.u = (stop.u + lap - from) / (to - from);
      g_array_append_val(shares, stop);
    }
  }
}

static void add_point(GArray *points, IbMorphPoint point) {
  IbMorphPoint *last =
      points->len > 0 ? &g_array_index(points, IbMorphPoint, points->len - 1) : NULL;
  if (last &&
      MAX(ib_distance(last->at[0], point.at[0]), ib_distance(last->at[1], point.at[1])) < ONE_POINT)
    last->is_corner |= point.is_corner;
  else
    g_array_append_val(points, point);
}

/* The points' `u` are on the lines that are given. */
static GArray *list_points(const IbMeasure *const lines[2], const IbStroke *const strokes[2],
                           const IbKnot *knots, guint n) {
  GArray *points = g_array_new(FALSE, FALSE, sizeof(IbMorphPoint));
  g_autoptr(GArray) first = list_stops(lines[0], strokes[0]);
  g_autoptr(GArray) second = list_stops(lines[1], strokes[1]);
  g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(Stop));
  for (const IbKnot *knot = knots; knot + 1 < knots + n; knot++) {
    g_array_append_vals(g_array_set_size(shares, 0), (Stop[]){{0, FALSE}, {1, FALSE}}, 2);
    add_stops_between(first, knot->u[0], knot[1].u[0], shares);
    add_stops_between(second, knot->u[1], knot[1].u[1], shares);
    g_array_sort(shares, by_u);
    for (guint i = 0; i < shares->len; i++) {
      Stop share = g_array_index(shares, Stop, i);
      IbMorphPoint point = {.is_corner = share.is_corner};
      for (int side = 0; side < 2; side++) {
        point.u[side] = knot->u[side] + share.u * (knot[1].u[side] - knot->u[side]);
        point.at[side] = ib_measure_point(lines[side], point.u[side]);
      }
      add_point(points, point);
    }
  }
  return points;
}

/* Takes over the points. */
static IbMorph *morph_of(const IbStrokeMatch *partners, GArray *points) {
  IbMorphPoint first = g_array_index(points, IbMorphPoint, 0);
  if (points->len == 1)
    g_array_append_val(points, first);
  IbMorph *morph = g_new(IbMorph, 1);
  *morph = (IbMorph){.partners = *partners,
                     .n = points->len,
                     .along = g_new0(double, points->len),
                     .shown = {{0, 1}, {0, 1}},
                     .still = TRUE,
                     .frame = ib_similarity_tween_none(),
                     .own = ib_similarity_tween_none(),
                     .pace = {1, 1}};
  morph->points = (IbMorphPoint *)g_array_free(points, FALSE);
  for (guint i = 0; i < morph->n; i++) {
    const IbPoint *at = morph->points[i].at, *before = morph->points[MAX(i, 1) - 1].at;
    morph->along[i] = morph->along[MAX(i, 1) - 1] +
                      (ib_distance(before[0], at[0]) + ib_distance(before[1], at[1])) / 2;
    morph->still &= ib_distance(at[0], at[1]) < IB_SAME_POSITION;
  }
  double length = morph->along[morph->n - 1];
  morph->length = length;
  for (guint i = 1; i < morph->n; i++)
    morph->along[i] = length > 0 ? morph->along[i] / length : i / (morph->n - 1.0);
  return morph;
}

/* The points of the longer stroke, on `side`, from where the shorter ends to `u`. In the other key
 * they go on from that end, though they do not show there. */
static GArray *list_extension(const IbStroke *stroke, int side, IbMorphPoint end, double u) {
  IbKnot knots[] = {{{end.u[side], end.u[side]}}, {{u, u}}};
  GArray *points = list_points((const IbMeasure *[]){stroke->measure, stroke->measure},
                               (const IbStroke *[]){stroke, stroke}, knots, 2);
  g_array_remove_index(points, 0);
  for (guint i = 0; i < points->len; i++) {
    IbMorphPoint *point = &g_array_index(points, IbMorphPoint, i);
    point->at[!side] = ib_add(point->at[side], ib_sub(end.at[!side], end.at[side]));
    point->u[!side] = end.u[!side];
  }
  return points;
}

/* A closed stroke is drawn on up to its first anchor, or if the shorter covers that, to the middle
 * of what is missing. */
static IbMorph *extended(const IbStrokeMatch *partners, GArray *points) {
  int side = ib_stroke_range_is_piece(partners->ranges[1]);
  const IbStroke *stroke = partners->strokes[side];
  IbStrokeRange range = partners->ranges[side];
  double start = range.from < 0 || range.to > 1 ? (range.from + range.to - 1) / 2 : 0;
  IbMorphPoint head = g_array_index(points, IbMorphPoint, 0),
               tail = g_array_index(points, IbMorphPoint, points->len - 1);
  gboolean reversed = head.u[side] > tail.u[side];
  g_autoptr(GArray) before = list_extension(stroke, side, head, start + reversed);
  g_autoptr(GArray) after = list_extension(stroke, side, tail, start + !reversed);
  for (guint i = 0; i < before->len; i++)
    g_array_prepend_val(points, g_array_index(before, IbMorphPoint, i));
  IbMorph *morph = morph_of(partners, g_array_append_vals(points, after->data, after->len));
  morph->shown[!side][0] = morph->along[before->len];
  morph->shown[!side][1] = morph->along[morph->n - 1 - after->len];
  morph->closed[side] = stroke->line->closed;
  morph->still = FALSE;
  return morph;
}

/* On its own key a folded line shows once, from one of its ends to the other. */
static void show_one_way(IbMorph *morph, int side) {
  guint ends[2] = {0, 0};
  for (guint i = 0; i < morph->n; i++) {
    ends[0] = morph->points[i].u[side] < morph->points[ends[0]].u[side] ? i : ends[0];
    ends[1] = morph->points[i].u[side] > morph->points[ends[1]].u[side] ? i : ends[1];
  }
  morph->folded[side] = TRUE;
  morph->shown[side][0] = morph->along[MIN(ends[0], ends[1])];
  morph->shown[side][1] = morph->along[MAX(ends[0], ends[1])];
}

IbMorph *ib_morph_new(const IbPair *pair, const GArray *knots) {
  const IbMeasure *lines[] = {pair->aligner->contours[0]->measure,
                              pair->aligner->contours[1]->measure};
  GArray *points = list_points(lines, pair->match.strokes, (IbKnot *)knots->data, knots->len);
  for (guint i = 0; i < points->len; i++)
    for (int side = 0; side < 2; side++) {
      double *u = &g_array_index(points, IbMorphPoint, i).u[side];
      *u = ib_pair_stroke_u(pair, side, *u);
    }
  if (pair->match.extends)
    return extended(&pair->match, points);
  IbMorph *morph = morph_of(&pair->match, points);
  for (int side = 0; side < 2; side++) {
    morph->closed[side] =
        lines[side]->line->closed || (lines[side]->length == 0 && lines[!side]->line->closed);
    if (pair->folded[side])
      show_one_way(morph, side);
  }
  return morph;
}

IbMorph *ib_morph_new_unmatched(const IbStrokeMatch *partners, IbSimilarity motion) {
  int own = partners->strokes[1] != NULL;
  const IbStroke *stroke = partners->strokes[own];
  GArray *points =
      list_points((const IbMeasure *[]){stroke->measure, stroke->measure},
                  (const IbStroke *[]){stroke, stroke}, (IbKnot[]){{{0, 0}}, {{1, 1}}}, 2);
  for (guint i = 0; i < points->len; i++) {
    IbPoint *at = g_array_index(points, IbMorphPoint, i).at;
    at[!own] = ib_similarity_apply(motion, at[own]);
  }
  IbMorph *morph = morph_of(partners, points);
  morph->closed[0] = morph->closed[1] = stroke->line->closed;
  morph->turn = (own ? -1 : 1) * ib_angle(motion.turn);
  return morph;
}
