/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/extension.h"

#include "core/strokes/match/descriptor.h"

/* The piece may stray from the longer line by this share of its length, and a pixel more. The rest
 * of that line must be longer than that too. */
#define TOLERANCE 0.02

/* The greatest distance between a line and a slice of another, once their starts coincide. */
static float deviation(const IbMeasure *line, const IbMeasure *longer, double from, double to) {
  IbPoint shift = ib_sub(ib_measure_point(longer, from), line->line->points[0]);
  float most = 0;
  for (int i = 1; i <= 2 * IB_SAMPLES; i++) {
    double u = i / (2.0 * IB_SAMPLES);
    most = MAX(most, ib_distance(ib_add(ib_measure_point(line, u), shift),
                                 ib_measure_point(longer, from + u * (to - from))));
  }
  return most;
}

gboolean ib_match_extension(IbStrokeMatch *match) {
  if (!match->strokes[0] || !match->strokes[1] || ib_stroke_range_is_piece(match->ranges[0]) ||
      ib_stroke_range_is_piece(match->ranges[1]))
    return FALSE;
  int side = match->strokes[1]->measure->length > match->strokes[0]->measure->length;
  const IbMeasure *longer = match->strokes[side]->measure, *line = match->strokes[!side]->measure;
  double least = 1 + TOLERANCE * line->length, share = line->length / longer->length;
  if (line->line->closed || ib_style_has_fill(&match->strokes[side]->style) ||
      line->length < least || longer->length - line->length < least)
    return FALSE;

  /* A straight line extends as any pair blends, and then its tip can hold on to another stroke. */
  if (longer->length - ib_distance(longer->line->points[0], ib_measure_point(longer, 1)) <
      IB_FLATNESS)
    return FALSE;

  /* The line starts where it lies, or else at an end of the longer one. */
  IbDirection given = match->is_limb ? IB_DIRECTION_AUTO : match->direction;
  double starts[] = {ib_measure_nearest(longer, line->line->points[0]), 0, 1};
  for (gsize i = 0; i < G_N_ELEMENTS(starts) && !match->extends; i++)
    for (int reversed = FALSE; reversed <= TRUE; reversed++) {
      double from = starts[i], to = reversed ? from - share : from + share;
      to = longer->line->closed ? to : CLAMP(to, 0, 1);
      IbDirection direction = reversed ? IB_DIRECTION_REVERSED : IB_DIRECTION_SAME;
      float off = deviation(line, longer, from, to);
      if (i == 0)
        off = MAX(off, ib_distance(line->line->points[0], ib_measure_point(longer, from)));
      if (off < least && from != to && (given == IB_DIRECTION_AUTO || given == direction)) {
        least = off;
        match->extends = TRUE;
        match->direction = direction;
        match->ranges[side] = (IbStrokeRange){MIN(from, to), MAX(from, to)};
      }
    }
  return match->extends;
}
