/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/choice.h"

#include "core/strokes/match/match-cost.h"
#include "core/strokes/morph/blend.h"
#include "core/strokes/morph/laws.h"
#include "core/strokes/morph/morph-build.h"
#include "core/strokes/morph/problems.h"

/* The share of its length that a line may lose before it is bent instead. An outline may lose more,
 * as bending takes its sides away from the shapes beside it. */
#define LINE_SHRINKAGE TUNE("LSHR", 0.01f)
#define OUTLINE_SHRINKAGE TUNE("OSHR", 0.12f)

/* An outline of which more than this share is distorted breaks the law. */
#define LAWFUL TUNE("LAW", 0.02f)

/* The most alignments that are tried. */
#define TRIES 4

/* The misfit from which two shapes look nothing alike. */
#define UNLIKE TUNE("UNLIKE", 0.45f)

/* Returns the morph's distortion. */
static float choose_blend(IbMorph *morph, const IbPair *pair, const IbScore *score) {
  IbResidual residual = ib_score_residual(score, pair->map);
  morph->turn = pair->frame.angle + residual.turn;
  ib_morph_set_blend(morph, pair->frame, IB_MORPH_STRAIGHT);
  if (ib_residual_turns(residual) && ib_morph_shrinkage(morph) > LINE_SHRINKAGE)
    ib_morph_set_blend(morph, pair->frame, IB_MORPH_TURNING);
  IbMorphBlend rigid = morph->blend;
  float distortion = ib_morph_distortion(morph), shrinkage = ib_morph_shrinkage(morph);

  /* A line that changes its lengths anyway has no rigid parts for bending to keep. */
  gboolean shrinks = shrinkage > (ib_morph_is_closed(morph) ? OUTLINE_SHRINKAGE : LINE_SHRINKAGE) &&
                     ib_morph_stretch(morph) < TUNE("MSTR", 0.3f);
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
  for (guint i = 0; i < ranked->len && TUNE("DBG", 0) > 1; i++) { const IbAlignment *a = ranked->pdata[i]; IbResidual r = ib_score_residual(&a->score, pair->map); DEBUG("      knots %u disc %.1f misfit %.3f turn %.2f turned %.2f slip %.2f cost %.4f\n", a->knots->len, a->discount, a->score.misfit, r.turn, r.turned, a->turn_weight, ib_alignment_cost(a, pair->map)); }
  IbMorph *best = NULL;
  float least = G_MAXFLOAT, distortion = 0, misfit = 0;
  for (guint i = 0; i < MIN(ranked->len, TRIES); i++) {
    const IbAlignment *alignment = ranked->pdata[i];
    float cost = ib_alignment_cost(alignment, pair->map), own = 0;
    if (cost >= least)
      break;
    if (i > 0 && cost == ib_alignment_cost(ranked->pdata[i - 1], pair->map))
      continue;
    g_autoptr(IbMorph) morph = ib_morph_new(pair, alignment->knots);
    if (turns && !morph->still && !pair->is_straight && !alignment->mirrors)
      own = choose_blend(morph, pair, &alignment->score);
    DEBUG("  %u->%u try %u of %u knots %u disc %.1f misfit %.3f turn %.2f turned %.2f unturned %.2f cost %.4f blend %d distortion %.3f\n", pair->match.strokes[0]->rank, pair->match.strokes[1]->rank, i, ranked->len, alignment->knots->len, alignment->discount, alignment->score.misfit, morph->turn, ib_score_residual(&alignment->score, pair->map).turned, ib_score_residual(&alignment->score, pair->map).unturned, cost, morph->blend, own);
    cost *= own > LAWFUL ? 1 + sqrtf(own / LAWFUL) * TUNE("PEN", 0.3f) : 1;
    if (cost < least) {
      least = cost;
      distortion = own;
      misfit = alignment->score.misfit;
      g_clear_pointer(&best, ib_morph_free);
      best = g_steal_pointer(&morph);
    }
  }
  DEBUG("@ size %.0f misfit %.2f distortion %.2f style %.2f\n", best->length, misfit, distortion, ib_style_difference(&pair->match.strokes[0]->style, &pair->match.strokes[1]->style));
  if (distortion > TUNE("TANGLE", 0.05f) || misfit * (1 + 2 * ib_style_difference(&pair->match.strokes[0]->style, &pair->match.strokes[1]->style)) > UNLIKE)
    ib_problems_add(problems, distortion > TUNE("TANGLE", 0.05f) ? IB_PROBLEM_TANGLES : IB_PROBLEM_UNLIKE, best);
  return best;
}
