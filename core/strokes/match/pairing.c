/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/pairing.h"

#include "core/strokes/match/guesses.h"
#include "core/strokes/match/local-search.h"
#include "core/strokes/match/mls-warp.h"

/* The neighbourhood starts this many spacings wide, and shrinks by this factor each round, until a
 * stroke goes by its nearest neighbours alone. */
#define FIRST_RADIUS 4
#define SHRINK 0.6f
#define ROUNDS 6

/* A pair with this share unexplained counts half as a witness. */
#define TRUST 0.3f

/* A limb goes its own way, so it counts this much as a witness of how its neighbours move. */
#define LIMB_TRUST 0.1f

/* Partners tried for each stroke: the nearest to where it is expected. */
#define CANDIDATES 20

/* A later guess must leave less than this share of the doubt, as the first is the least motion. */
#define CLEARLY_BETTER 0.98f

/* Where a stroke's ends are expected: a limb goes where the stroke that it rests on takes it. */
typedef struct {
  IbPoint ends[2];
} Joints;

static IbMatchCost best_likeness(const IbStrokeDescriptor *a, IbSimilarity warp,
                                 const Joints *joints, const IbStrokeDescriptor *b, float enough) {
  IbMatchCost best = ib_match_cost(a, warp, b, enough);
  for (int end = 0; end < 2; end++) {
    IbMatchCost hinged = ib_match_cost_hinged(a, warp.turn, end, joints->ends[end], b);
    if (hinged.cost < best.cost)
      best = hinged;
  }
  return best;
}

static void assign(const IbCosts *costs, const Joints *joints, IbMatch *fates) {
  IbAssignment market = ib_assignment_new();
  for (guint i = 0; i < costs->from->n; i++) {
    const IbStrokeDescriptor *a = costs->from->sketches[i];
    guint near[CANDIDATES];
    guint n = ib_point_tree_nearest(costs->to->tree, ib_similarity_apply(fates[i].warp, a->centre),
                                    G_MAXFLOAT, CANDIDATES, near);
    for (guint k = 0; k < n; k++) {
      const IbStrokeDescriptor *b = costs->to->sketches[near[k]];
      float worth = ib_costs_apart(costs, a, fates[i].warp, b) - ib_costs_style(costs, a, b);
      IbMatchCost likeness = best_likeness(a, fates[i].warp, &joints[i], b, worth);
      ib_assignment_add_candidate(&market, (IbCandidate){i, near[k], worth - likeness.cost},
                                  likeness);
    }
    fates[i].partner = -1;
  }
  ib_assignment_solve(&market, costs, fates);
}

/* The share of a stroke that its pairing leaves unexplained, 0 to 1. */
static float unexplained(const IbCosts *costs, const IbMatch *fates, guint i) {
  if (fates[i].partner < 0)
    return 1;
  const IbStrokeDescriptor *a = costs->from->sketches[i],
                           *b = costs->to->sketches[fates[i].partner];
  return (fates[i].likeness.cost + ib_costs_style(costs, a, b)) /
         ib_costs_apart(costs, a, fates[i].warp, b);
}

static IbControlPair *call_witnesses(const IbCosts *costs, const IbMatch *fates) {
  IbControlPair *witnesses = g_new0(IbControlPair, costs->from->n);
  for (guint i = 0; i < costs->from->n; i++) {
    if (fates[i].partner < 0)
      continue;
    const IbStrokeDescriptor *a = costs->from->sketches[i],
                             *b = costs->to->sketches[fates[i].partner];
    float doubt = unexplained(costs, fates, i) / TRUST;
    float weight = (fates[i].likeness.hinged ? LIMB_TRUST : 1) / (1 + doubt * doubt);
    witnesses[i] = (IbControlPair){a->centre, ib_match_cost_fit(a, b, fates[i].likeness), weight};
  }
  return witnesses;
}

static void expect_joints(const IbCosts *costs, const IbControlPair *witnesses,
                          const IbMatch *fates, Joints *joints) {
  for (guint i = 0; i < costs->from->n; i++) {
    const IbStrokeDescriptor *a = costs->from->sketches[i];
    for (int end = 0; end < 2; end++) {
      int support = witnesses && a->touches[end].n == 1
                        ? ib_stroke_set_find(costs->from, a->touches[end].sketches[0])
                        : -1;
      IbSimilarity carrier = fates[i].warp;
      if (support >= 0 && fates[support].partner >= 0 && fates[support].likeness.hinged)
        carrier = ib_fit_solve(&witnesses[support].fit, carrier.turn, 0);
      joints[i].ends[end] = ib_similarity_apply(carrier, a->ends[end]);
    }
  }
}

/* A thigh's nearest neighbour is its shin, and going by that, no swing would seem far-fetched. */
static IbSimilarity warp_for(const IbMlsWarp *field, const IbStrokeDescriptor *sketch, guint i) {
  IbSimilarity warp = ib_mls_warp_at(field, sketch->centre, (int)i);
  if (!sketch->hangs_by[0] && !sketch->hangs_by[1])
    return warp;
  IbPoint joint = sketch->ends[sketch->hangs_by[1]];
  return ib_similarity_through(ib_mls_warp_overall(field).turn, joint,
                               ib_similarity_apply(warp, joint));
}

static float typical_doubt(const IbCosts *costs, const IbMatch *fates) {
  float sum = 0;
  guint pairs = 0;
  for (guint i = 0; i < costs->from->n; i++)
    if (fates[i].partner >= 0) {
      sum += unexplained(costs, fates, i);
      pairs++;
    }
  return sum / MAX(pairs, 1);
}

/* Returns the doubt about the result. */
static float pair_from_guess(const IbCosts *costs, IbSimilarity guess, IbMatch *fates) {
  guint n = costs->from->n;
  g_autofree Joints *joints = g_new(Joints, n);
  for (guint i = 0; i < n; i++)
    fates[i].warp = guess;
  expect_joints(costs, NULL, fates, joints);
  assign(costs, joints, fates);

  IbSimilarity whole = guess;
  float reach = FIRST_RADIUS * costs->spacing * costs->from->radius / costs->to->radius;
  for (int round = 0; round < ROUNDS; round++) {
    IbControlPair *witnesses = call_witnesses(costs, fates);
    g_autoptr(IbMlsWarp) field = ib_mls_warp_new(witnesses, n, reach * powf(SHRINK, round), whole);
    whole = ib_mls_warp_overall(field);
    for (guint i = 0; i < n; i++)
      fates[i].warp = warp_for(field, costs->from->sketches[i], i);
    expect_joints(costs, witnesses, fates, joints);
    assign(costs, joints, fates);
  }

  ib_local_search(costs, typical_doubt(costs, fates), fates);

  /* Strokes that the other key has no room for are unexplained under every guess. */
  float sum = (float)MIN(n, costs->to->n) - n;
  for (guint i = 0; i < n; i++)
    sum += unexplained(costs, fates, i);
  return ib_costs_doubt(costs, sum / MIN(n, costs->to->n), whole);
}

IbMatch *ib_pair(const IbCosts *costs, const IbSimilarity *known) {
  IbSimilarity guesses[IB_MOST_GUESSES];
  guint count = known ? 1 : ib_guess_motions(costs, guesses);

  IbMatch *best = NULL;
  float least = 0;
  for (guint g = 0; g < count; g++) {
    g_autofree IbMatch *fates = g_new0(IbMatch, costs->from->n);
    float doubt = pair_from_guess(costs, known ? *known : guesses[g], fates);

    if (!best || doubt < CLEARLY_BETTER * least) {
      g_free(best);
      best = g_steal_pointer(&fates);
      least = doubt;
    }
  }

  return best;
}
