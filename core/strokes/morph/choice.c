/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/choice.h"

#include "core/strokes/match/match-cost.h"
#include "core/strokes/morph/blend.h"
#include "core/strokes/morph/laws.h"
#include "core/strokes/morph/morph-build.h"
#include "core/strokes/morph/problems.h"

/* The share of its length that a line may lose before it is bent instead. An outline may lose more,
 * as bending takes its sides away from the shapes beside it. */
#define LINE_SHRINKAGE 0.01f
#define OUTLINE_SHRINKAGE 0.12f

/* A line whose edges change by more than this share has no rigid parts for bending to keep. */
#define MOST_STRETCH 0.3f

/* An outline of which more than the first share is distorted breaks the law. From the second share
 * on, that is reported. */
#define LAWFUL 0.02f
#define TANGLED 0.05f

/* The most alignments that are tried. */
#define TRIES 4

/* The misfit from which two shapes of one style look nothing alike. */
#define UNLIKE 0.45f

/* Sets the simplest blend that keeps the laws. Returns the morph's distortion. */
static float choose_blend(IbMorph *morph, const IbPair *pair, const IbScore *score) {
  IbResidual residual = ib_score_residual(score, pair->map);
  morph->turn = pair->frame.angle + residual.turn;
  ib_morph_set_blend(morph, pair->frame, IB_MORPH_STRAIGHT);
  if (ib_residual_turns(residual) && ib_morph_shrinkage(morph) > LINE_SHRINKAGE)
    ib_morph_set_blend(morph, pair->frame, IB_MORPH_TURNING);
  IbMorphBlend rigid = morph->blend;

  float distortion = ib_morph_distortion(morph);
  float allowed = ib_morph_is_closed(morph) ? OUTLINE_SHRINKAGE : LINE_SHRINKAGE;
  gboolean shrinks = ib_morph_shrinkage(morph) > allowed && ib_morph_stretch(morph) < MOST_STRETCH;
  if (!shrinks && distortion <= LAWFUL)
    return distortion;
  ib_morph_set_blend(morph, pair->frame, IB_MORPH_BENDING);
  float bent = ib_morph_distortion(morph);
  if (bent <= LAWFUL)
    return bent;
  ib_morph_set_blend(morph, pair->frame, rigid);
  return distortion;
}

IbMorph *ib_morph_choose(const IbPair *pair, gboolean turns, GArray *problems) {
  g_autoptr(GPtrArray) ranked = ib_aligner_rank(pair->aligner, pair->map);
  IbMorph *best = NULL;
  float least = G_MAXFLOAT, distortion = 0, misfit = 0;
  for (guint i = 0; i < MIN(ranked->len, TRIES); i++) {
    const IbAlignment *alignment = ranked->pdata[i];
    float cost = ib_alignment_cost(alignment, pair->map), own = 0;
    if (best && cost >= least)
      break;
    g_autoptr(IbMorph) morph = ib_morph_new(pair, alignment->knots);
    if (turns && !morph->still && !pair->is_straight && !alignment->mirrors)
      own = choose_blend(morph, pair, &alignment->score);
    cost *= own > LAWFUL ? 1 + own / TANGLED / 2 : 1;
    if (!best || cost < least) {
      least = cost;
      distortion = own;
      misfit = alignment->score.misfit;
      g_clear_pointer(&best, ib_morph_free);
      best = g_steal_pointer(&morph);
    }
  }
  const IbStroke *const *strokes = pair->match.strokes;
  if (distortion > TANGLED)
    ib_problems_add(problems, IB_PROBLEM_TANGLES, strokes);
  else if (!pair->folded[0] && !pair->folded[1] &&
           misfit * (1 + 2 * ib_style_difference(&strokes[0]->style, &strokes[1]->style)) > UNLIKE)
    ib_problems_add(problems, IB_PROBLEM_UNLIKE, strokes);
  return best;
}
