/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/morph-build.h"

#include "core/geom/order.h"
#include "core/strokes/match/alignment.h"
#include "core/strokes/match/descriptor.h"
#include "core/strokes/match/squash.h"
#include "core/strokes/morph/arcs.h"

/* Points that are closer than this many pixels along the lines are merged. */
#define ONE_POINT 1e-3

/* An outline that rotates by fewer radians than this is tested for being a squash. */
#define UPRIGHT 0.1f

/* The number of moments at which an outline is checked for self-intersection. */
#define CROSSING_CHECKS 16

/* The two lines of a morph while it is built: whole strokes, or pieces cut from them. */
typedef struct {
  const IbStrokeMatch *partners;
  const IbMeasure *lines[2];
} Sides;

static int by_first_u(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const IbMorphPoint *)a)->u[0], ((const IbMorphPoint *)b)->u[0]);
}

static void add_point(GArray *points, const GArray *knots, int side, double u) {
  const IbKnot *ends[2] = {&g_array_index(knots, IbKnot, 0),
                           &g_array_index(knots, IbKnot, knots->len - 1)};
  double low = MIN(ends[0]->u[side], ends[1]->u[side]);
  IbMorphPoint point = {0};
  point.u[side] = u - floor(u - low);
  point.u[!side] = ib_knots_map(knots, side, point.u[side]);
  g_array_append_val(points, point);
}

/* Every point of either line is a point of the morph, so that both keys come out exactly. */
static GArray *list_points(const Sides *sides, const GArray *knots) {
  GArray *points = g_array_new(FALSE, FALSE, sizeof(IbMorphPoint));
  for (guint i = 0; i < knots->len; i++) {
    const double *u = g_array_index(knots, IbKnot, i).u;
    IbMorphPoint point = {.u = {u[0], u[1]}, .is_joint = TRUE};
    g_array_append_val(points, point);
  }
  for (int side = 0; side < 2; side++) {
    const IbStroke *stroke = sides->partners->strokes[side];
    for (guint i = 0; i < sides->lines[side]->line->n; i++)
      add_point(points, knots, side, sides->lines[side]->places[i]);
    for (guint i = 1; stroke && stroke->pressure && i + 1 < stroke->pressure->len; i++)
      add_point(points, knots, side, i / (stroke->pressure->len - 1.0));
  }
  g_array_sort(points, by_first_u);
  return points;
}

static double distance_along(const Sides *sides, const IbMorphPoint *a, const IbMorphPoint *b) {
  return (fabs(a->u[0] - b->u[0]) * sides->lines[0]->length +
          fabs(a->u[1] - b->u[1]) * sides->lines[1]->length) /
         2;
}

static void take_points(IbMorph *morph, const Sides *sides, const GArray *listed) {
  morph->points = g_new(IbMorphPoint, listed->len);
  morph->along = g_new0(double, listed->len);
  for (guint i = 0; i < listed->len; i++) {
    const IbMorphPoint *point = &g_array_index(listed, IbMorphPoint, i);
    IbMorphPoint *last = &morph->points[MAX(morph->n, 1) - 1];
    if (morph->n == 0 || distance_along(sides, last, point) > ONE_POINT ||
        (last->is_joint && point->is_joint))
      morph->points[morph->n++] = *point;
    else if (point->is_joint)
      *last = *point;
  }

  for (guint i = 1; i < morph->n; i++)
    morph->along[i] =
        morph->along[i - 1] + distance_along(sides, &morph->points[i - 1], &morph->points[i]);
  morph->length = morph->along[morph->n - 1];
  for (guint i = 1; i < morph->n; i++)
    morph->along[i] =
        morph->length > 0 ? morph->along[i] / morph->along[morph->n - 1] : i / (morph->n - 1.0);
}

static IbMorph *build(const Sides *sides, const GArray *knots, float turn) {
  IbMorph *morph = g_new(IbMorph, 1);
  *morph = (IbMorph){.partners = *sides->partners, .turn = turn, .still = TRUE, .pace = {1, 1}};
  g_autoptr(GArray) listed = list_points(sides, knots);
  take_points(morph, sides, listed);

  for (int side = 0; side < 2; side++) {
    const IbMeasure *line = sides->lines[side];
    IbStrokeRange range = sides->partners->ranges[side];
    morph->closed[side] =
        line->line->closed || (line->length == 0 && sides->lines[!side]->line->closed);
    for (IbMorphPoint *point = morph->points; point < morph->points + morph->n; point++) {
      point->at[side] = ib_measure_point(line, point->u[side]);
      if (ib_stroke_range_is_piece(range))
        point->u[side] = range.from + point->u[side] * (range.to - range.from);
    }
  }
  for (guint i = 0; i < morph->n; i++)
    morph->still &= ib_distance(morph->points[i].at[0], morph->points[i].at[1]) < IB_SAME_POSITION;
  morph->points[0].is_joint = morph->points[morph->n - 1].is_joint =
      !ib_morph_is_closed(morph) || knots->len > 2 || morph->still;
  return morph;
}

static int count_crossings(IbMorph *morph) {
  ib_morph_set_arcs(morph, ib_similarity_tween_none());
  g_autoptr(IbLine) line = ib_line_new(NULL, morph->n, TRUE);
  int crossings = 0;
  for (int i = 0; i < CROSSING_CHECKS; i++) {
    line->n = morph->n;
    ib_morph_points_at(morph, (i + 0.5f) / CROSSING_CHECKS, line->points);
    line->n--;
    crossings += ib_line_crosses(line, line);
  }
  morph->arcs = FALSE;
  return crossings;
}

static gboolean is_simple_outline(const IbLine *line) {
  return line->closed && !ib_line_crosses(line, line);
}

/* Uses the best alignment that keeps a simple outline from crossing itself on the way, or else the
 * one with which it does so least often. */
static IbMorph *build_least_crossing(const Sides *sides, const GArray *alignments) {
  gboolean simple =
      is_simple_outline(sides->lines[0]->line) && is_simple_outline(sides->lines[1]->line);
  IbMorph *best = NULL;
  int least = G_MAXINT;
  for (guint i = 0; i < alignments->len && least > 0; i++) {
    const IbAlignment *alignment = &g_array_index(alignments, IbAlignment, i);
    g_autoptr(IbMorph) morph = build(sides, alignment->knots, alignment->mismatch.turn);
    int crossings = simple && !morph->still ? count_crossings(morph) : 0;
    if (crossings < least) {
      least = crossings;
      g_clear_pointer(&best, ib_morph_free);
      best = g_steal_pointer(&morph);
    }
  }
  return best;
}

/* A squash has many knots. Only those that are also in `corners` become joints. */
static IbMorph *build_squash(const Sides *sides, const GArray *knots, const GArray *corners) {
  IbMorph *morph = build(sides, knots, 0);
  morph->squashes = TRUE;
  for (IbMorphPoint *point = morph->points; knots != corners && point < morph->points + morph->n;
       point++) {
    point->is_joint = FALSE;
    for (guint i = 0; corners->len > 2 && i < corners->len; i++)
      point->is_joint |= point->u[0] == g_array_index(corners, IbKnot, i).u[0];
  }
  return morph;
}

static const IbAlignment *least_turned(const GArray *alignments) {
  const IbAlignment *all = (IbAlignment *)alignments->data, *least = all;
  for (guint i = 1; i < alignments->len; i++)
    if (fabsf(all[i].mismatch.turn) < fabsf(least->mismatch.turn))
      least = &all[i];
  return least;
}

static IbLine *cut(const IbStrokeMatch *partners, int side) {
  const IbStroke *stroke = partners->strokes[side];
  IbStrokeRange range = partners->ranges[side];
  return ib_stroke_range_is_piece(range) ? ib_measure_slice(stroke->measure, range.from, range.to)
                                         : ib_line_copy(stroke->line);
}

IbMorph *ib_morph_new(const IbStrokeMatch *partners) {
  g_autoptr(IbLine) from = cut(partners, 0);
  g_autoptr(IbLine) to = cut(partners, 1);
  g_autoptr(IbMeasure) first = ib_measure_new(from);
  g_autoptr(IbMeasure) second = ib_measure_new(to);
  Sides sides = {partners, {first, second}};
  g_autoptr(GArray) alignments =
      ib_alignments_find(sides.lines, partners->direction, ib_angle(partners->warp.turn));
  const IbAlignment *best =
      partners->squashes ? least_turned(alignments) : &g_array_index(alignments, IbAlignment, 0);
  g_autoptr(GArray) squash =
      fabsf(best->mismatch.turn) < UPRIGHT ? ib_squash_knots(sides.lines, best->knots) : NULL;
  if (squash || partners->squashes)
    return build_squash(&sides, squash ? squash : best->knots, best->knots);
  return build_least_crossing(&sides, alignments);
}

IbMorph *ib_morph_new_unmatched(const IbStrokeMatch *partners, IbSimilarity motion) {
  int own = partners->strokes[1] != NULL;
  const IbMeasure *measure = partners->strokes[own]->measure;
  g_autoptr(GArray) knots = g_array_new(FALSE, FALSE, sizeof(IbKnot));
  g_array_append_vals(knots, (IbKnot[]){{{0, 0}}, {{1, 1}}}, 2);

  IbMorph *morph =
      build(&(Sides){partners, {measure, measure}}, knots, (own ? -1 : 1) * ib_angle(motion.turn));
  for (IbMorphPoint *point = morph->points; point < morph->points + morph->n; point++) {
    point->at[!own] = ib_similarity_apply(motion, point->at[own]);
    morph->still &= ib_distance(point->at[0], point->at[1]) < IB_SAME_POSITION;
  }
  return morph;
}
