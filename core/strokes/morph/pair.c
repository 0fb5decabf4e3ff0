/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/pair.h"

#include "core/strokes/match/descriptor.h"

/* A line whose ends are nearer than this share of its length is an outline that was left open. */
#define LEAST_CHORD 0.5f

static IbLine *there_and_back(const IbLine *line) {
  IbLine *folded = ib_line_new(NULL, 2 * line->n - 2, TRUE);
  for (guint i = 0; i < folded->n; i++)
    folded->points[i] = line->points[i < line->n ? i : folded->n - i];
  return folded;
}

static gboolean folds(const IbStrokeMatch *match, int side) {
  const IbLine *line = match->strokes[side]->line;
  return !line->closed && ib_stroke_is_loop(match->strokes[!side]) &&
         !ib_stroke_range_is_piece(match->ranges[!side]) &&
         ib_distance(line->points[0], line->points[line->n - 1]) >
             LEAST_CHORD * match->strokes[side]->measure->length;
}

static IbContour *contour_of(const IbStrokeMatch *match, int side) {
  const IbStroke *stroke = match->strokes[side];
  IbStrokeRange range = match->ranges[side];
  if (ib_stroke_range_is_piece(range))
    return ib_contour_new(ib_measure_slice(stroke->measure, range.from, range.to), NULL);
  if (folds(match, side))
    return ib_contour_new(there_and_back(stroke->line), NULL);
  /* Where two loops were begun means nothing, unless one is to open there. */
  const IbLine *line = stroke->line;
  if (!line->closed && ib_stroke_is_loop(stroke) &&
      (ib_stroke_is_loop(match->strokes[!side]) || folds(match, !side)))
    return ib_contour_new(ib_line_new(line->points, line->n, TRUE), NULL);
  return ib_contour_new(ib_line_copy(line), ib_stroke_source(stroke));
}

IbPair *ib_pair_new(const IbStrokeMatch *match) {
  IbPair *pair = g_new(IbPair, 1);
  *pair = (IbPair){
      *match,
      ib_aligner_new(contour_of(match, 0), contour_of(match, 1), match->direction, match->warp),
      {folds(match, 0), folds(match, 1)},
      ib_affine_identity(),
      ib_similarity_tween_none(),
      FALSE};
  return pair;
}

void ib_pair_free(IbPair *pair) {
  ib_aligner_free(pair->aligner);
  g_free(pair);
}

gboolean ib_pair_is_still(const IbPair *pair) {
  const IbScore *score = &ib_aligner_best(pair->aligner, ib_affine_identity())->score;
  float apart = score->xx + score->yy + score->to_to - 2 * (score->x_to.x + score->y_to.y) +
                ib_distance2(score->centres[0], score->centres[1]);
  return apart < IB_SAME_POSITION * IB_SAME_POSITION;
}

double ib_pair_stroke_u(const IbPair *pair, int side, double u) {
  IbStrokeRange range = pair->match.ranges[side];
  if (ib_stroke_range_is_piece(range))
    return range.from + u * (range.to - range.from);
  if (pair->folded[side])
    return 2 * fabs(remainder(u, 1));
  gboolean was_closed =
      pair->aligner->contours[side]->line->closed && !pair->match.strokes[side]->line->closed;
  return was_closed ? u - floor(u) : u;
}
