/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/tween/pairing.h"

#include "core/tween/assignment.h"
#include "core/tween/guesses.h"
#include "core/tween/mend.h"

/* The neighbourhood starts this many spacings wide, and shrinks by this factor each round, until a
 * stroke goes by its nearest neighbours alone. */
#define FIRST_RADIUS 4
#define SHRINK 0.6f
#define ROUNDS 6

/* A pair with this share unexplained counts half as a witness. */
#define TRUST 0.3f

/* Partners tried for each stroke: the nearest to where it is expected. */
#define CANDIDATES 20

/* Twins differ by less than this share of their size in shape, and this factor in length. */
#define TWIN_SHAPE 0.25f
#define TWIN_LENGTH 1.5f

/* The offers of one assignment, each with the likeness behind it. */
typedef struct {
  GArray *offers, *likenesses;
} Market;

static Market open_market(void) {
  return (Market){g_array_new(FALSE, FALSE, sizeof(IbOffer)),
                  g_array_new(FALSE, FALSE, sizeof(IbLikeness))};
}

static void make_offer(Market *market, IbOffer offer, IbLikeness likeness) {
  if (offer.gain > 0) {
    g_array_append_val(market->offers, offer);
    g_array_append_val(market->likenesses, likeness);
  }
}

/* Gives each stroke that wins an offer its partner, and frees the market. */
static void close_market(Market *market, const IbCosts *costs, IbFate *fates) {
  const IbOffer *offers = (IbOffer *)market->offers->data;
  g_autofree int *won = ib_assign(costs->from->n, costs->to->n, offers, market->offers->len);
  for (guint i = 0; i < costs->from->n; i++)
    if (won[i] >= 0) {
      fates[i].partner = (int)offers[won[i]].column;
      fates[i].likeness = g_array_index(market->likenesses, IbLikeness, won[i]);
    }
  g_array_unref(market->offers);
  g_array_unref(market->likenesses);
}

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
  Market market = open_market();
  for (guint i = 0; i < costs->from->n; i++) {
    const IbSketch *a = costs->from->sketches[i];
    guint near[CANDIDATES];
    guint n = ib_point_tree_nearest(costs->to->tree, ib_similarity_apply(fates[i].warp, a->centre),
                                    G_MAXFLOAT, CANDIDATES, near);
    for (guint k = 0; k < n; k++) {
      const IbSketch *b = costs->to->sketches[near[k]];
      float worth = ib_costs_apart(costs, a, fates[i].warp, b) - ib_costs_style(costs, a, b);
      IbLikeness likeness = best_likeness(a, fates[i].warp, &joints[i], b, worth);
      make_offer(&market, (IbOffer){i, near[k], worth - likeness.cost}, likeness);
    }
    fates[i].partner = -1;
  }
  close_market(&market, costs, fates);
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
    witnesses[i] =
        (IbWitness){a->centre, ib_likeness_fit(a, b, fates[i].likeness), 1 / (1 + doubt * doubt)};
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
      fates[i].warp = ib_field_at(field, costs->from->sketches[i]->centre, (int)i);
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
    /* A later guess has to be clearly better, since the first is the least motion. */
    if (!best || doubt < 0.98f * least) {
      g_free(best);
      best = g_steal_pointer(&fates);
      least = doubt;
    }
  }

  return best;
}

static void offer_twins(Market *market, const IbCosts *costs, guint i, IbSimilarity warp,
                        const IbPointTree *alone) {
  const IbSketch *a = costs->from->sketches[i];
  IbPoint expected = ib_similarity_apply(warp, a->centre);
  guint near[CANDIDATES];
  for (guint k = 0, n = ib_point_tree_nearest(alone, expected, G_MAXFLOAT, CANDIDATES, near); k < n;
       k++) {
    const IbSketch *b = costs->to->sketches[near[k]];
    float resize = fabsf(logf((b->length + 1) / (a->length + 1))),
          distance = ib_distance(expected, b->centre);
    /* Short dashes are all alike, so they are twins only while they are most of the drawing. */
    gboolean distinct = a->length > costs->spacing || costs->from->n <= 4;
    if (!distinct || resize > logf(TWIN_LENGTH) || ib_costs_style(costs, a, b) > costs->spacing / 2)
      continue;
    IbLikeness likeness = ib_likeness_of_shape(a, b);
    if (likeness.cost < TWIN_SHAPE)
      make_offer(
          market,
          (IbOffer){i, near[k],
                    2 - likeness.cost - resize - 0.5f * distance / (distance + costs->to->radius)},
          likeness);
  }
}

void ib_pair_twins(const IbCosts *costs, IbFate *fates, gboolean *const taken[2]) {
  GArray *centres = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  for (guint j = 0; j < costs->to->n; j++) {
    IbTreePoint centre = {costs->to->sketches[j]->centre, j};
    if (!taken[1][j])
      g_array_append_val(centres, centre);
  }
  g_autoptr(IbPointTree) alone = ib_point_tree_new(centres);

  Market market = open_market();
  for (guint i = 0; i < costs->from->n; i++)
    if (!taken[0][i])
      offer_twins(&market, costs, i, fates[i].warp, alone);
  close_market(&market, costs, fates);
}
