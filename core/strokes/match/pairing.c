/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/pairing.h"

#include "core/geom/assignment.h"
#include "core/strokes/match/guesses.h"
#include "core/strokes/match/local-search.h"
#include "core/strokes/match/mls-warp.h"
#include "core/strokes/match/reflection.h"

/* The warp's reach starts at this many spacings, and shrinks by this factor each round, until only
 * a stroke's nearest neighbours predict its motion. */
#define FIRST_RADIUS 4
#define SHRINK 0.6f
#define ROUNDS 6

/* A control pair with this residual has half the weight. */
#define HALF_WEIGHT_RESIDUAL 0.3f

/* The weight of a limb as a control pair. It is low, as a limb swings apart from its neighbours. */
#define LIMB_WEIGHT 0.1f

/* Partners tried for each stroke: the nearest to its predicted position. */
#define CANDIDATES 20

/* Pairs with a mean residual under this are not searched further. */
#define GOOD_RESIDUAL 0.07f

/* Pairs cost so many times as much if the drawing must be squashed for them, or flipped. A flip
 * costs more, since a symmetric drawing fits just as well either way. */
#define SQUASH_COST 3
#define FLIP_COST 3.5f

/* The predicted positions of a stroke's ends in the second key. */
typedef struct {
  IbPoint ends[2];
} Joints;

static IbMatchCost least_cost(const IbStrokeDescriptor *a, IbSimilarity warp, const Joints *joints,
                              const IbStrokeDescriptor *b, float limit) {
  IbMatchCost best = ib_match_cost(a, warp, b, limit);
  for (int end = 0; end < 2; end++) {
    IbMatchCost hinged = ib_match_cost_hinged(a, warp.turn, end, joints->ends[end], b);
    if (hinged.cost < best.cost)
      best = hinged;
  }
  return best;
}

/* Solves the assignment among each stroke's nearest partners. Returns whether any stroke has
 * another partner now. */
static gboolean assign(const IbCosts *costs, const Joints *joints, IbMatch *matches) {
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(IbCandidate));
  g_autoptr(GArray) match_costs = g_array_new(FALSE, FALSE, sizeof(IbMatchCost));
  for (guint i = 0; i < costs->from->n; i++) {
    const IbStrokeDescriptor *a = costs->from->descriptors[i];
    IbPoint expected = ib_similarity_apply(matches[i].warp, a->centre);
    guint near[CANDIDATES],
        n = ib_point_tree_nearest(costs->to->tree, expected, G_MAXFLOAT, CANDIDATES, near);
    float least = G_MAXFLOAT;
    for (guint k = 0; k < n; k++) {
      const IbStrokeDescriptor *b = costs->to->descriptors[near[k]];
      /* Comparing outlines is costly, so one that is far worse than another is passed over. */
      if (b->ring && ib_distance(expected, b->centre) > least + costs->spacing)
        continue;
      float unmatched = ib_costs_unmatched(costs, a, matches[i].warp, b);
      IbMatchCost match_cost =
          least_cost(a, matches[i].warp, &joints[i], b, unmatched - ib_costs_pair(costs, a, b, 0));
      float cost = ib_costs_pair(costs, a, b, MIN(match_cost.cost, unmatched));
      least = cost < unmatched ? MIN(least, cost) : least;
      /* The root makes one exact pair worth more than two rough ones that would replace it. */
      IbCandidate candidate = {i, near[k], unmatched - sqrtf(unmatched * cost)};
      if (candidate.gain > 0) {
        g_array_append_val(candidates, candidate);
        g_array_append_val(match_costs, match_cost);
      }
    }
  }
  g_autofree int *won =
      ib_assign(costs->from->n, costs->to->n, (IbCandidate *)candidates->data, candidates->len);
  gboolean changed = FALSE;
  for (guint i = 0; i < costs->from->n; i++) {
    int partner = won[i] < 0 ? -1 : (int)g_array_index(candidates, IbCandidate, won[i]).column;
    changed |= partner != matches[i].partner;
    matches[i].partner = partner;
    if (partner >= 0)
      matches[i].match_cost = g_array_index(match_costs, IbMatchCost, won[i]);
  }
  return changed;
}

/* The cost of stroke `i`'s pair as a share of its unmatched cost; 1 if it has no partner. */
static float residual(const IbCosts *costs, const IbMatch *matches, guint i) {
  if (matches[i].partner < 0)
    return 1;
  const IbStrokeDescriptor *a = costs->from->descriptors[i],
                           *b = costs->to->descriptors[matches[i].partner];
  return ib_costs_pair(costs, a, b, matches[i].match_cost.cost) /
         ib_costs_unmatched(costs, a, matches[i].warp, b);
}

static IbControlPair *collect_control_pairs(const IbCosts *costs, const IbMatch *matches) {
  IbControlPair *controls = g_new0(IbControlPair, costs->from->n);
  for (guint i = 0; i < costs->from->n; i++) {
    if (matches[i].partner < 0)
      continue;
    const IbStrokeDescriptor *a = costs->from->descriptors[i],
                             *b = costs->to->descriptors[matches[i].partner];
    float ratio = residual(costs, matches, i) / HALF_WEIGHT_RESIDUAL;
    float weight = (matches[i].match_cost.hinged ? LIMB_WEIGHT : 1) / (1 + ratio * ratio);
    controls[i] =
        (IbControlPair){a->centre, ib_match_cost_fit(a, b, matches[i].match_cost), weight};
  }
  return controls;
}

/* An end that touches only a swinging limb moves with that limb; other ends move by their stroke's
 * warp. `controls` is NULL before the first assignment. */
static void predict_joints(const IbCosts *costs, const IbControlPair *controls,
                           const IbMatch *matches, Joints *joints) {
  for (guint i = 0; i < costs->from->n; i++) {
    const IbStrokeDescriptor *a = costs->from->descriptors[i];
    for (int end = 0; end < 2; end++) {
      int support = controls && a->touches[end].n == 1
                        ? ib_stroke_set_find(costs->from, a->touches[end].descriptors[0])
                        : -1;
      IbSimilarity motion = matches[i].warp;
      if (support >= 0 && matches[support].partner >= 0 && matches[support].match_cost.hinged)
        motion = ib_fit_solve(&controls[support].fit, motion.turn, 0);
      joints[i].ends[end] = ib_similarity_apply(motion, a->ends[end]);
    }
  }
}

/* Predicts a limb from its joint and the drawing's overall rotation. Its neighbours move with it,
 * so they would justify any swing. */
static IbSimilarity warp_for(const IbMlsWarp *mls, const IbStrokeDescriptor *descriptor, guint i) {
  IbSimilarity warp = ib_mls_warp_at(mls, descriptor->centre, (int)i);
  if (!descriptor->hangs_by[0] && !descriptor->hangs_by[1])
    return warp;
  IbPoint joint = descriptor->ends[descriptor->hangs_by[1]];
  return ib_similarity_through(ib_mls_warp_overall(mls).turn, joint,
                               ib_similarity_apply(warp, joint));
}

static float mean_residual(const IbCosts *costs, const IbMatch *matches) {
  float sum = 0;
  guint pairs = 0;
  for (guint i = 0; i < costs->from->n; i++)
    if (matches[i].partner >= 0) {
      sum += residual(costs, matches, i);
      pairs++;
    }
  return sum / MAX(pairs, 1);
}

/* Fills in `matches`, and returns their cost by ib_motion_cost(). */
static float pair_from_guess(const IbCosts *costs, IbSimilarity guess, int rounds,
                             IbMatch *matches) {
  guint n = costs->from->n;
  g_autofree Joints *joints = g_new(Joints, n);
  for (guint i = 0; i < n; i++)
    matches[i].warp = guess;
  predict_joints(costs, NULL, matches, joints);
  assign(costs, joints, matches);

  IbSimilarity whole = guess;
  float reach = FIRST_RADIUS * costs->spacing * costs->from->radius / costs->to->radius;
  for (int round = 0; round < rounds; round++) {
    IbControlPair *controls = collect_control_pairs(costs, matches);
    g_autoptr(IbMlsWarp) mls = ib_mls_warp_new(controls, n, reach * powf(SHRINK, round), whole);
    whole = ib_mls_warp_overall(mls);
    for (guint i = 0; i < n; i++)
      matches[i].warp = warp_for(mls, costs->from->descriptors[i], i);
    predict_joints(costs, controls, matches, joints);
    if (!assign(costs, joints, matches) && mean_residual(costs, matches) < GOOD_RESIDUAL / 2)
      break;
  }

  ib_local_search(costs, mean_residual(costs, matches), matches);

  /* Surplus strokes of the first set are unmatched under every guess, so they are not counted. */
  float sum = (float)MIN(n, costs->to->n) - n;
  for (guint i = 0; i < n; i++)
    sum += residual(costs, matches, i);
  return ib_motion_cost(sum / MIN(n, costs->to->n), whole);
}

/* The best pairs so far. */
typedef struct {
  IbMatch *matches;
  float cost;
} Best;

/* Takes over the matches. */
static void keep_better(Best *best, IbMatch *matches, float cost) {
  g_free(cost < best->cost ? best->matches : matches);
  *best = cost < best->cost ? (Best){matches, cost} : *best;
}

static IbBox box_of(const IbStrokeSet *set) {
  IbBox box = ib_line_box(set->descriptors[0]->stroke->line);
  for (guint i = 1; i < set->n; i++)
    box = ib_box_union(box, ib_line_box(set->descriptors[i]->stroke->line));
  return box;
}

/* No similarity fits a drawing that is squashed or flipped, so this pairs the first set as `map`
 * leaves it. */
static void try_map(const IbCosts *costs, IbAffine map, Best *best) {
  gboolean flips = ib_affine_area(map) < 0;
  float factor = flips ? FLIP_COST : SQUASH_COST;
  if (best->cost <
      factor * (flips ? IB_LEAST_FLIP_FACTOR : 1) * ib_motion_cost(0, ib_similarity_identity()))
    return;
  IbStrokeDescriptor **descriptors = costs->from->descriptors;
  for (guint i = 0; i < costs->from->n; i++)
    ib_stroke_descriptor_map(descriptors[i], map);
  IbMatch *matches = g_new0(IbMatch, costs->from->n);
  float cost = factor * pair_from_guess(costs, ib_similarity_identity(), 0, matches);
  for (guint i = 0; i < costs->from->n; i++) {
    IbPoint mapped = descriptors[i]->centre;
    ib_stroke_descriptor_map(descriptors[i], ib_affine_identity());
    matches[i].warp = ib_similarity_through(ib_point(1, 0), descriptors[i]->centre, mapped);
  }
  if (flips)
    cost *= ib_flip_factor(costs, best->matches, matches, map);
  keep_better(best, matches, cost);
}

IbMatch *ib_pair_sets(const IbCosts *costs, const IbSimilarity *known) {
  IbMatch *matches = g_new0(IbMatch, costs->from->n);
  Best best = {matches,
               pair_from_guess(costs, known ? *known : ib_similarity_identity(), 0, matches)};
  IbSimilarity guesses[IB_MOST_GUESSES];
  guint count = known ? 1 : ib_guess_motions(costs, guesses);
  for (guint g = 0; g < count; g++) {
    if (best.cost < ib_motion_cost(GOOD_RESIDUAL, ib_similarity_identity()) && g > 0)
      break;
    matches = g_new0(IbMatch, costs->from->n);
    float cost = pair_from_guess(costs, known ? *known : guesses[g], ROUNDS, matches);
    /* A warp can fit a few strokes by chance, so it must then win by more. */
    keep_better(&best, matches, cost * (1 + 1.0f / costs->from->n));
  }
  if (!known) {
    IbBox from = box_of(costs->from), to = box_of(costs->to);
    try_map(costs, ib_affine_between_boxes(from, to, ib_point(1, 1)), &best);
    try_map(costs, ib_affine_between_boxes(from, to, ib_point(-1, 1)), &best);
    try_map(costs, ib_affine_between_boxes(from, to, ib_point(1, -1)), &best);
    try_map(costs, ib_guess_reflection(costs->from, costs->to), &best);
  }
  return best.matches;
}
