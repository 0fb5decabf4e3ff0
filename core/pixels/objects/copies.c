/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/copies.h"

#include "core/geom/assignment.h"
#include "core/geom/order.h"
#include "core/geom/strain.h"
#include "core/pixels/objects/clusters.h"
#include "core/pixels/objects/intent.h"

/* How far a copy's mean colour may be from the original's, and by what factor its solidity may
 * differ. */
#define COLOR_CHANGE 0.12f
#define SOLIDITY_CHANGE 1.2f

/* Objects within this factor in mass may be duplicates of each other, and are assigned together. */
#define SIMILAR_MASS 1.1f

/* How many searches may fail for one object, and for all. Each copy that is found adds to the
 * budget. This bounds the time taken by a drawing of many different marks. A search for an object
 * that the canvas cuts off takes as long as several. */
#define FAILURES_PER_OBJECT 3
#define FAILURE_BUDGET 40
#define BUDGET_PER_COPY 3
#define MAX_EXTRA_BUDGET 200
#define CUT_FAILURE_COST 8

/* The most candidates that are found for each of several similar objects. */
#define MAX_CANDIDATES 6

/* The costs of moving across the whole canvas and of a radian of ib_affine_effort(). The logarithm
 * of the change in mass has a cost of 1. */
#define CROSSING_COST 2
#define EFFORT_COST 0.3f

/* The first pairs found, which are the heaviest, may predict the motion of other objects. Each
 * pixel between the two objects adds PREDICTOR_COST pixels to the prediction's error. */
#define MAX_PREDICTORS 16
#define PREDICTOR_COST 0.1f

/* Greater than any cost, so that as many objects as possible are paired. */
#define PAIR_GAIN 100

/* A copy is a detail of the redrawn cluster round it if it has less than this share of the
 * cluster's mass, or if it is as solid as a dot or a dash, since any two of those are copies. */
#define DETAIL_SHARE 0.2f
#define FEATURELESS_SOLIDITY 0.8f

/* A cluster counts as redrawn if this share of its mass has no copy. */
#define REDRAWN_SHARE 0.2f

typedef struct {
  IbObject *objects[2];
  IbCopy copy;
  float cost;
} Pair;

typedef struct {
  IbMatchState *state;
  GPtrArray *arena; /* of the arrays that own the objects */
  GArray *pairs;    /* Pair: those found */
  int failures;
} Search;

static void accept(Search *search, const Pair *pair) {
  ib_match_state_take(search->state, pair->objects[0]);
  ib_match_state_take(search->state, pair->objects[1]);
  g_array_append_val(search->pairs, *pair);
}

static GPtrArray *keep(Search *search, GPtrArray *objects) {
  g_ptr_array_add(search->arena, objects);
  return objects;
}

static IbObject *keep_one(Search *search, IbObject *object) {
  g_ptr_array_add(keep(search, g_ptr_array_new_with_free_func((GDestroyNotify)ib_object_free)),
                  object);
  return object;
}

static void take_whole(Search *search) {
  Pair pair = {.objects = {keep_one(search, ib_match_state_unmatched(search->state, 0)),
                           keep_one(search, ib_match_state_unmatched(search->state, 1))}};
  if (pair.objects[0] && pair.objects[1] &&
      ib_copy_find_intended(search->state, pair.objects, &pair.copy))
    accept(search, &pair);
}

static void take_untouched(Search *search) {
  IbMatchState *state = search->state;
  Pair pair = {.copy = ib_copy_unchanged()};
  for (int side = 0; side < 2; side++)
    pair.objects[side] = keep_one(search, ib_object_new(state->pictures[side], state->surface));
  for (guint i = 0; i < state->islands[0]->len; i++)
    for (guint j = 0; j < state->islands[1]->len; j++) {
      IbIsland *first = state->islands[0]->pdata[i], *second = state->islands[1]->pdata[j];
      if (ib_islands_equal(first, state->pictures[0], second, state->pictures[1]) &&
          !ib_match_state_has_guide(state, first) && !ib_match_state_has_guide(state, second)) {
        ib_object_add(pair.objects[0], first);
        ib_object_add(pair.objects[1], second);
      }
    }
  if (pair.objects[0]->islands->len > 0)
    accept(search, &pair);
}

static gboolean within_factor(double a, double b, double factor) {
  return a <= factor * b && b <= factor * a;
}

static gboolean look_alike(const IbObject *a, const IbObject *b) {
  float colors = ib_color_distance(ib_moments_color(&a->moments), ib_moments_color(&b->moments));
  if (ib_object_cuts(a) || ib_object_cuts(b))
    return colors < 3 * COLOR_CHANGE;
  return colors < COLOR_CHANGE && within_factor(ib_moments_solidity(&a->moments),
                                                ib_moments_solidity(&b->moments), SOLIDITY_CHANGE);
}

/* The distance in pixels from `to` to the nearest predicted position of `from`. It may stay where
 * it is, or move with an object that is already paired, as one letter of a word moves with the
 * next. */
static float prediction_error(const Search *search, const IbObject *from, const IbObject *to) {
  IbPoint start = ib_moments_centre(&from->moments), end = ib_moments_centre(&to->moments);
  float distance = ib_distance(start, end);
  for (guint i = 0; i < MIN(search->pairs->len, MAX_PREDICTORS); i++) {
    const Pair *pair = &g_array_index(search->pairs, Pair, i);
    distance = MIN(distance, ib_distance(ib_affine_apply(pair->copy.map, start), end) +
                                 PREDICTOR_COST * ib_rect_gap(pair->objects[0]->rect, from->rect));
  }
  return distance;
}

static float initial_cost(const Search *search, const IbObject *from, const IbObject *to) {
  float distance = prediction_error(search, from, to) /
                   hypotf(from->surface.canvas.width, from->surface.canvas.height);
  return CROSSING_COST * MIN(distance * distance, 9) +
         fabs(log(to->moments.mass / from->moments.mass));
}

static int compare_costs(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Pair *)a)->cost, ((const Pair *)b)->cost);
}

/* Appends up to `wanted` pairs for the object, trying the likeliest first. */
static void find_candidates(Search *search, IbObject *object, const GPtrArray *others, guint wanted,
                            GArray *found) {
  g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
  for (guint i = 0; i < others->len; i++) {
    Pair pair = {.objects = {object, others->pdata[i]}};
    if (!look_alike(object, pair.objects[1]) ||
        !ib_match_state_is_free(search->state, pair.objects[1]) ||
        ib_match_state_guides_forbid(search->state, pair.objects))
      continue;
    pair.cost = initial_cost(search, object, pair.objects[1]);
    g_array_append_val(pairs, pair);
  }
  g_array_sort(pairs, compare_costs);

  /* If there is an exact copy, nothing else is worth a search. */
  g_autoptr(GPtrArray) lines = ib_match_state_lines_on(search->state, object);
  guint before = found->len;
  for (guint i = 0; i < pairs->len && found->len < before + wanted; i++) {
    Pair *pair = &g_array_index(pairs, Pair, i);
    if (lines->len == 0 && ib_copy_find_exact(pair->objects, &pair->copy))
      g_array_append_val(found, *pair);
  }
  if (found->len > before)
    return;

  int allowed = FAILURE_BUDGET + MIN(BUDGET_PER_COPY * (int)search->pairs->len, MAX_EXTRA_BUDGET);
  for (guint i = 0, failed = 0; i < pairs->len && found->len < before + wanted &&
                                failed < FAILURES_PER_OBJECT && search->failures < allowed;
       i++) {
    Pair *pair = &g_array_index(pairs, Pair, i);
    if (ib_copy_find_intended(search->state, pair->objects, &pair->copy)) {
      pair->cost += EFFORT_COST * ib_affine_effort(pair->copy.map);
      g_array_append_val(found, *pair);
    } else {
      failed++;
      search->failures +=
          ib_object_cuts(object) || ib_object_cuts(pair->objects[1]) ? CUT_FAILURE_COST : 1;
    }
  }
}

/* Pairs similar objects by an optimal assignment, so that their total motion is least. */
static void assign_similar(Search *search, const GPtrArray *similar, const GPtrArray *others) {
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Pair));
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(IbCandidate));
  for (guint row = 0; row < similar->len; row++) {
    find_candidates(search, similar->pdata[row], others, MIN(similar->len, MAX_CANDIDATES), found);
    while (candidates->len < found->len) {
      const Pair *pair = &g_array_index(found, Pair, candidates->len);
      IbCandidate candidate = {.row = row, .gain = PAIR_GAIN - pair->cost};
      g_ptr_array_find((GPtrArray *)others, pair->objects[1], &candidate.column);
      g_array_append_val(candidates, candidate);
    }
  }
  g_autofree int *chosen =
      ib_assign(similar->len, others->len, (IbCandidate *)candidates->data, candidates->len);
  for (guint row = 0; row < similar->len; row++) {
    const Pair *pair = chosen[row] < 0 ? NULL : &g_array_index(found, Pair, chosen[row]);
    if (pair && ib_match_state_is_free(search->state, pair->objects[0]) &&
        ib_match_state_is_free(search->state, pair->objects[1]))
      accept(search, pair);
  }
}

/* Returns whether it paired any. */
static gboolean take_clusters(Search *search) {
  g_autoptr(IbObject) first = ib_match_state_unmatched(search->state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(search->state, 1);
  guint before = search->pairs->len;
  if (!first || !second || (before == 0 && first->islands->len + second->islands->len == 2))
    return FALSE;

  const GPtrArray *others = keep(search, ib_clusters_nested(second));
  g_autoptr(GPtrArray) waiting = g_ptr_array_new();
  g_ptr_array_extend(waiting, keep(search, ib_clusters_nested(first)), NULL, NULL);
  while (waiting->len > 0) {
    const IbObject *heaviest = waiting->pdata[0];
    g_autoptr(GPtrArray) similar = g_ptr_array_new();
    for (guint i = 0; i < waiting->len;) {
      IbObject *object = waiting->pdata[i];
      if (!ib_match_state_is_free(search->state, object))
        g_ptr_array_remove_index(waiting, i);
      else if (object->islands->len == heaviest->islands->len && look_alike(heaviest, object) &&
               within_factor(heaviest->moments.mass, object->moments.mass, SIMILAR_MASS))
        g_ptr_array_add(similar, g_ptr_array_steal_index(waiting, i));
      else
        i++;
    }
    assign_similar(search, similar, others);
  }
  return search->pairs->len > before;
}

static gboolean moves(const Pair *pair) {
  return ib_affine_distance(pair->copy.map, ib_affine_identity(), pair->objects[0]->rect) > 0;
}

/* The separate clusters of one side, leaving out untouched islands, of which a large part has no
 * copy. */
static const GPtrArray *find_redrawn(Search *search, int side) {
  g_autoptr(IbObject) all = ib_match_state_unmatched(search->state, side);
  for (guint i = 0; i < search->pairs->len; i++)
    if (moves(&g_array_index(search->pairs, Pair, i)))
      ib_object_add_all(all, g_array_index(search->pairs, Pair, i).objects[side]);
  GPtrArray *clusters = keep(search, ib_clusters_separate(all));
  for (guint i = clusters->len; i-- > 0;) {
    const IbObject *cluster = clusters->pdata[i];
    if (ib_match_state_free_mass(search->state, cluster) < REDRAWN_SHARE * cluster->moments.mass)
      g_ptr_array_remove_index(clusters, i);
  }
  return clusters;
}

static gboolean is_detail_of(const Pair *pair, int side, const GPtrArray *clusters) {
  const IbObject *object = pair->objects[side];
  gboolean is_plain = ib_moments_solidity(&object->moments) > FEATURELESS_SOLIDITY &&
                      !ib_affine_keeps_grid(pair->copy.map, object->rect);
  for (guint i = 0; i < clusters->len; i++) {
    const IbObject *cluster = clusters->pdata[i];
    if (ib_object_has(cluster, object->islands->pdata[0]))
      return is_plain || object->moments.mass < DETAIL_SHARE * cluster->moments.mass;
  }
  return FALSE;
}

static void release_details(Search *search) {
  g_autoptr(IbObject) first = ib_match_state_unmatched(search->state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(search->state, 1);
  if (!first || !second)
    return;
  const GPtrArray *clusters[] = {find_redrawn(search, 0), find_redrawn(search, 1)};
  for (guint i = search->pairs->len; i-- > 0;) {
    const Pair *pair = &g_array_index(search->pairs, Pair, i);
    if (is_detail_of(pair, 0, clusters[0]) && is_detail_of(pair, 1, clusters[1])) {
      ib_match_state_release(search->state, pair->objects[0]);
      ib_match_state_release(search->state, pair->objects[1]);
      g_array_remove_index(search->pairs, i);
    }
  }
}

void ib_link_copies(IbMatchState *state, GPtrArray *links) {
  g_autoptr(GPtrArray) arena = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
  Search search = {state, arena, pairs, 0};
  take_whole(&search);
  if (pairs->len == 0) {
    take_untouched(&search);
    /* An object that was too near another to be a distinct cluster may be one once that is gone. */
    if (take_clusters(&search))
      take_clusters(&search);
    release_details(&search);
  }
  for (const Pair *pair = (Pair *)pairs->data; pair < (Pair *)pairs->data + pairs->len; pair++)
    g_ptr_array_add(links, ib_link_new_copy(pair->objects, &pair->copy));
}

GPtrArray *ib_link_whole_copy(const IbMatchState *state) {
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  IbObject *objects[] = {first, second};
  IbCopy copy;
  if (!first || !second || !ib_copy_find_intended(state, objects, &copy))
    return NULL;
  GPtrArray *links = ib_links_new();
  g_ptr_array_add(links, ib_link_new_copy(objects, &copy));
  return links;
}
