/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/guesses.h"

#include <stdlib.h>

#include "core/geom/order.h"

/* Guesses start from this many evenly spaced rotations, and from the best match in shape of this
 * many of the longest strokes, the landmarks. */
#define TURNS 16
#define LANDMARKS 6

/* A guess is tested on this many strokes, the probes, with this many candidates for each, and is
 * refitted to the best pairs this many times. */
#define PROBES 40
#define CANDIDATES 6
#define REFINEMENTS 3

/* Guesses that differ by less than this share of the drawing's radius are duplicates. */
#define SAME_GUESS 0.15f

/* A guess that costs this many times as much as the best is dropped. */
#define MOST_COST_RATIO 2

/* The residual below which a probe's weight in the fit levels off. */
#define GOOD_PROBE 0.1f

/* The cost of a factor of e in length between a landmark and its match, as a share of their
 * size. */
#define SCALE_COST 0.3f

typedef struct {
  IbSimilarity motion;
  float cost;
} Guess;

/* Ties are broken by position, so that the order of drawing never matters. */
static int longest_first(gconstpointer a, gconstpointer b) {
  const IbStrokeDescriptor *first = *(IbStrokeDescriptor *const *)a,
                           *second = *(IbStrokeDescriptor *const *)b;
  float order = first->length != second->length       ? second->length - first->length
                : first->centre.x != second->centre.x ? first->centre.x - second->centre.x
                                                      : first->centre.y - second->centre.y;
  return IB_COMPARE(order, 0);
}

static int cheapest_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Guess *)a)->cost, ((const Guess *)b)->cost);
}

/* Adds the probe's best pair to `fit`, and returns its residual: 0 to 1, or 1 if there is none. */
static float test_probe(const IbCosts *costs, const IbStrokeDescriptor *probe, IbSimilarity motion,
                        IbFit *fit) {
  guint near[CANDIDATES];
  guint n = ib_point_tree_nearest(costs->to->tree, ib_similarity_apply(motion, probe->centre),
                                  G_MAXFLOAT, CANDIDATES, near);
  const IbStrokeDescriptor *partner = NULL;
  IbMatchCost best = {0};
  float least = 1;
  for (guint i = 0; i < n; i++) {
    const IbStrokeDescriptor *other = costs->to->descriptors[near[i]];
    float unmatched = ib_costs_unmatched(costs, probe, motion, other);
    IbMatchCost match_cost = ib_match_cost(probe, motion, other, least * unmatched);
    float share = ib_costs_pair(costs, probe, other, match_cost.cost) / unmatched;
    if (share < least) {
      least = share;
      best = match_cost;
      partner = other;
    }
  }
  if (partner) {
    IbFit pair = ib_match_cost_fit(probe, partner, best);
    ib_fit_merge(fit, &pair, 1 / (GOOD_PROBE * GOOD_PROBE + least * least));
  }
  return least;
}

static void try_motion(const IbCosts *costs, const GPtrArray *probes, IbSimilarity motion,
                       GArray *guesses) {
  for (int round = 0;; round++) {
    IbFit fit = {0};
    float residual = 0;
    for (guint i = 0; i < probes->len; i++)
      residual += test_probe(costs, probes->pdata[i], motion, &fit) / probes->len;
    if (round == REFINEMENTS || fit.weight == 0) {
      Guess guess = {motion, ib_motion_cost(residual, motion)};
      g_array_append_val(guesses, guess);
      return;
    }
    motion = ib_fit_solve(&fit, motion.turn, 0);
  }
}

/* Guesses from one stroke and the stroke most like it in shape. Unlike the sets' centres, these are
 * not displaced when one key has strokes that the other lacks. */
static void try_landmark(const IbCosts *costs, const GPtrArray *probes,
                         const IbStrokeDescriptor *landmark, GArray *guesses) {
  float scale = costs->to->radius / costs->from->radius, least = G_MAXFLOAT;
  const IbStrokeDescriptor *similar = NULL;
  IbMatchCost best = {0};
  for (guint i = 0; i < costs->to->n; i++) {
    const IbStrokeDescriptor *other = costs->to->descriptors[i];
    float log_scale = logf((other->length + 1) / (landmark->length + 1));
    float scale_cost = SCALE_COST * MIN(fabsf(log_scale), fabsf(log_scale - logf(scale)));
    if (scale_cost >= least)
      continue;
    IbMatchCost match_cost = ib_match_cost_of_shape(landmark, other);
    if (match_cost.cost + scale_cost < least) {
      least = match_cost.cost + scale_cost;
      best = match_cost;
      similar = other;
    }
  }
  if (!similar)
    return;
  IbFit fit = ib_match_cost_fit(landmark, similar, best);
  try_motion(costs, probes, ib_fit_solve(&fit, ib_point(1, 0), 0), guesses);
  try_motion(costs, probes,
             ib_similarity_through(ib_point(1, 0), landmark->centre, similar->centre), guesses);
}

static gboolean is_new(const IbCosts *costs, IbSimilarity motion, const IbSimilarity *kept,
                       guint n) {
  for (guint i = 0; i < n; i++) {
    float distance = ib_distance(ib_similarity_apply(motion, costs->from->centre),
                                 ib_similarity_apply(kept[i], costs->from->centre)) +
                     ib_distance(motion.turn, kept[i].turn) * costs->from->radius;
    if (distance < MIN(SAME_GUESS * costs->to->radius, costs->spacing / 2))
      return FALSE;
  }
  return TRUE;
}

guint ib_guess_motions(const IbCosts *costs, IbSimilarity guesses[IB_MOST_GUESSES]) {
  guint n = costs->from->n;
  g_autofree IbStrokeDescriptor **by_length =
      g_memdup2(costs->from->descriptors, n * sizeof(IbStrokeDescriptor *));
  qsort(by_length, n, sizeof(IbStrokeDescriptor *), longest_first);
  g_autoptr(GPtrArray) probes = g_ptr_array_new();
  for (guint i = 0; i < MIN(n, PROBES); i++)
    g_ptr_array_add(probes, by_length[(gsize)i * n / MIN(n, PROBES)]);

  g_autoptr(GArray) tried = g_array_new(FALSE, FALSE, sizeof(Guess));
  const IbStrokeSet *from = costs->from, *to = costs->to;
  for (int i = 0; i < TURNS; i++) {
    IbPoint turn = ib_polar(to->radius / from->radius, 2 * IB_PI * i / TURNS);
    try_motion(costs, probes, ib_similarity_through(turn, from->centre, to->centre), tried);
  }
  for (guint i = 0; i < MIN(n, LANDMARKS); i++)
    try_landmark(costs, probes, by_length[i], tried);
  g_array_sort(tried, cheapest_first);

  guint kept = 0;
  guesses[kept++] = ib_similarity_identity();
  const Guess *all = (Guess *)tried->data;
  for (guint i = 0; i < tried->len && kept < IB_MOST_GUESSES; i++)
    if (all[i].cost < MOST_COST_RATIO * all[0].cost && is_new(costs, all[i].motion, guesses, kept))
      guesses[kept++] = all[i].motion;
  /* Each guess takes long to follow up, so the likeliest goes first. */
  if (kept > 1 && !is_new(costs, all[0].motion, guesses + 1, 1)) {
    guesses[0] = guesses[1];
    guesses[1] = ib_similarity_identity();
  }
  return kept;
}
