/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/folds.h"

/* A line whose ends are nearer than this share of its length is an outline that was left open. */
#define LEAST_CHORD 0.7f

/* An outline is not folded if either half would be less than this share of it. */
#define LEAST_HALF 0.2

static IbPoint chord_of(const IbLine *line) {
  return ib_sub(line->points[line->n - 1], line->points[0]);
}

/* `side` is the key that should have the outline. */
static gboolean can_fold(const IbStrokeMatch *pair, int side) {
  const IbStroke *outline = pair->strokes[side], *other = pair->strokes[!side];
  return outline && other && outline->line->closed && !other->line->closed &&
         pair->direction == IB_DIRECTION_AUTO && !ib_stroke_range_is_piece(pair->ranges[side]) &&
         ib_norm(chord_of(other->line)) > LEAST_CHORD * other->measure->length;
}

/* The range of the outline from its point towards the line's head to that towards its tail. */
static IbStrokeRange find_half(const IbStrokeMatch *pair, int side) {
  const IbMeasure *outline = pair->strokes[side]->measure;
  IbPoint chord = chord_of(pair->strokes[!side]->line), centre = ib_line_centroid(outline->line);
  IbPoint direction =
      ib_unit(side == 0 ? ib_div(chord, pair->warp.turn) : ib_mul(chord, pair->warp.turn));
  double head = ib_measure_nearest(outline, ib_step(centre, direction, -outline->length / 2));
  double tail = ib_measure_nearest(outline, ib_step(centre, direction, outline->length / 2));
  return (IbStrokeRange){head, tail > head ? tail : tail + 1};
}

static void fold(GArray *matches, guint index, int side) {
  IbStrokeMatch *pair = &g_array_index(matches, IbStrokeMatch, index);
  IbStrokeRange half = find_half(pair, side);
  if (half.to - half.from < LEAST_HALF || half.to - half.from > 1 - LEAST_HALF)
    return;
  IbStrokeMatch other = *pair;
  pair->ranges[side] = half;
  pair->direction = IB_DIRECTION_SAME;
  other.ranges[side] = (IbStrokeRange){half.to, half.from + 1};
  other.direction = IB_DIRECTION_REVERSED;
  g_array_append_val(matches, other);
}

void ib_fold_outlines(GArray *matches) {
  for (guint i = 0, n = matches->len; i < n; i++)
    for (int side = 0; side < 2; side++)
      if (can_fold(&g_array_index(matches, IbStrokeMatch, i), side))
        fold(matches, i, side);
}
