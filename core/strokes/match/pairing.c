/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/pairing.h"

#include "core/strokes/match/guesses.h"
#include "core/strokes/match/assignment.h"
#include "core/strokes/match/local-search.h"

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

static IbLikeness best_likeness(const IbSketch *a, IbSimilarity warp, const Joints *joints,
                                const IbSketch *b, float enough) {
  IbLikeness best = ib_likeness(a, warp, b, enough);
  for (int end = 0; end < 2; end++) {
    IbLikeness hinged = ib_likeness_hinged(a, warp.turn, end, joints->ends[end], b);
    if (hinged.cost < best.cost)
      best = hinged;
  }
  return best;
}

static void assign(const IbCosts *costs, const Joints *joints, IbFate *fates) {
  IbMarket market = ib_market_open();
  for (guint i = 0; i < costs->from->n; i++) {
    const IbSketch *a = costs->from->sketches[i];
    guint near[CANDIDATES];
    guint n = ib_point_tree_nearest(costs->to->tree, ib_similarity_apply(fates[i].warp, a->centre),
                                    G_MAXFLOAT, CANDIDATES, near);
    for (guint k = 0; k < n; k++) {
      const IbSketch *b = costs->to->sketches[near[k]];
      float worth = ib_costs_apart(costs, a, fates[i].warp, b) - ib_costs_style(costs, a, b);
      IbLikeness likeness = best_likeness(a, fates[i].warp, &joints[i], b, worth);
      ib_market_offer(&market, (IbOffer){i, near[k], worth - likeness.cost}, likeness);
    }
    fates[i].partner = -1;
  }
  ib_market_close(&market, costs, fates);
}

/* The share of a stroke that its pairing leaves unexplained, 0 to 1. */
static float unexplained(const IbCosts *costs, const IbFate *fates, guint i) {
  if (fates[i].partner < 0)
    return 1;
  const IbSketch *a = costs->from->sketches[i], *b = costs->to->sketches[fates[i].partner];
  return (fates[i].likeness.cost + ib_costs_style(costs, a, b)) /
         ib_costs_apart(costs, a, fates[i].warp, b);
}

static IbWitness *call_witnesses(const IbCosts *costs, const IbFate *fates) {
  IbWitness *witnesses = g_new0(IbWitness, costs->from->n);
  for (guint i = 0; i < costs->from->n; i++) {
    if (fates[i].partner < 0)
      continue;
    const IbSketch *a = costs->from->sketches[i], *b = costs->to->sketches[fates[i].partner];
    float doubt = unexplained(costs, fates, i) / TRUST;
    float weight = (fates[i].likeness.hinged ? LIMB_TRUST : 1) / (1 + doubt * doubt);
    witnesses[i] = (IbWitness){a->centre, ib_likeness_fit(a, b, fates[i].likeness), weight};
  }
  return witnesses;
}

static void expect_joints(const IbCosts *costs, const IbWitness *witnesses, const IbFate *fates,
                          Joints *joints) {
  for (guint i = 0; i < costs->from->n; i++) {
    const IbSketch *a = costs->from->sketches[i];
    for (int end = 0; end < 2; end++) {
      int support = witnesses && a->touches[end].n == 1
                        ? ib_crowd_find(costs->from, a->touches[end].sketches[0])
                        : -1;
      IbSimilarity carrier = fates[i].warp;
      if (support >= 0 && fates[support].partner >= 0 && fates[support].likeness.hinged)
        carrier = ib_fit_solve(&witnesses[support].fit, carrier.turn, 0);
      joints[i].ends[end] = ib_similarity_apply(carrier, a->ends[end]);
    }
  }
}

/* A thigh's nearest neighbour is its shin, and going by that, no swing would seem far-fetched. */
static IbSimilarity warp_for(const IbField *field, const IbSketch *sketch, guint i) {
  IbSimilarity warp = ib_field_at(field, sketch->centre, (int)i);
  if (!sketch->hangs_by[0] && !sketch->hangs_by[1])
    return warp;
  IbPoint joint = sketch->ends[sketch->hangs_by[1]];
  return ib_similarity_through(ib_field_overall(field).turn, joint,
                               ib_similarity_apply(warp, joint));
}

static float typical_doubt(const IbCosts *costs, const IbFate *fates) {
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
static float pair_from_guess(const IbCosts *costs, IbSimilarity guess, IbFate *fates) {
  guint n = costs->from->n;
  g_autofree Joints *joints = g_new(Joints, n);
  for (guint i = 0; i < n; i++)
    fates[i].warp = guess;
  expect_joints(costs, NULL, fates, joints);
  assign(costs, joints, fates);

  IbSimilarity whole = guess;
  float reach = FIRST_RADIUS * costs->spacing * costs->from->radius / costs->to->radius;
  for (int round = 0; round < ROUNDS; round++) {
    IbWitness *witnesses = call_witnesses(costs, fates);
    g_autoptr(IbField) field = ib_field_new(witnesses, n, reach * powf(SHRINK, round), whole);
    whole = ib_field_overall(field);
    for (guint i = 0; i < n; i++)
      fates[i].warp = warp_for(field, costs->from->sketches[i], i);
    expect_joints(costs, witnesses, fates, joints);
    assign(costs, joints, fates);
  }

  ib_mend_touches(costs, typical_doubt(costs, fates), fates);

  /* Strokes that the other key has no room for are unexplained under every guess. */
  float sum = (float)MIN(n, costs->to->n) - n;
  for (guint i = 0; i < n; i++)
    sum += unexplained(costs, fates, i);
  return ib_costs_doubt(costs, sum / MIN(n, costs->to->n), whole);
}

IbFate *ib_pair(const IbCosts *costs, const IbSimilarity *known) {
  IbSimilarity guesses[IB_MOST_GUESSES];
  guint count = known ? 1 : ib_guess_motions(costs, guesses);

  IbFate *best = NULL;
  float least = 0;
  for (guint g = 0; g < count; g++) {
    g_autofree IbFate *fates = g_new0(IbFate, costs->from->n);
    float doubt = pair_from_guess(costs, known ? *known : guesses[g], fates);

    if (!best || doubt < CLEARLY_BETTER * least) {
      g_free(best);
      best = g_steal_pointer(&fates);
      least = doubt;
    }
  }

  return best;
}
