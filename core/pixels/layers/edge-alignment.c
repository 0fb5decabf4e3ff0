/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/edge-alignment.h"

#include "core/geom/equations.h"

/* A pair is at most this many pixels apart, and the cosine between its normals is at least
 * MIN_COSINE. At TOLERANCE pixels across the edge, it fits half as well. */
#define SEARCH 2
#define MIN_COSINE 0.9f
#define TOLERANCE 0.7f

/* The region spreads from pairs that fit at least this well, to the edgels within ADJACENT pixels
 * and to those that face them across paint that is up to this share of the drawing's size wide. */
#define MIN_WEIGHT 0.32f
#define ADJACENT 2
#define WIDEST 0.2f

/* The number of pairs in the first fit. Each later fit may have twice as many as the last. */
#define FIRST_PAIRS 40

/* The region has stopped growing once a fit adds less than this share of its pairs. */
#define MIN_GROWTH 0.02f

/* A change of scale is resisted as if by this share of the pairs. */
#define SCALE_STIFFNESS 0.1

/* Keeps a straight or a circular edge from sliding along itself. */
#define DAMPING 0.002

struct IbEdgeAligner {
  IbEdgeMap *maps[2];
  GArray *neighbors; /* guint: those of each of the first picture's edgels in turn */
  guint *starts;     /* where each edgel's begin there, and last where they end */
  guint *visits;     /* for each edgel, the last search that reached it */
  guint search;
  GArray *queue; /* guint */
};

static void add_neighbor(IbEdgeAligner *aligner, int index) {
  if (index >= 0)
    g_array_append_val(aligner->neighbors, index);
}

static void add_neighbors(IbEdgeAligner *aligner, const IbEdgel *edgel, float reach) {
  const IbEdgeMap *map = aligner->maps[0];
  int x = (int)floorf(edgel->at.x), y = (int)floorf(edgel->at.y);
  for (int row = y - ADJACENT; row <= y + ADJACENT; row++)
    for (int column = x - ADJACENT; column <= x + ADJACENT; column++)
      add_neighbor(aligner, ib_edgel_in(map, column, row));
  for (int sign = -1; sign <= 1; sign += 2)
    add_neighbor(aligner, ib_edge_map_cast(map, edgel->at, ib_scale(edgel->normal, sign), reach));
}

IbEdgeAligner *ib_edge_aligner_new(IbEdgeMap *const maps[2], float size) {
  guint n = maps[0]->edgels->len;
  IbEdgeAligner *aligner = g_new(IbEdgeAligner, 1);
  *aligner = (IbEdgeAligner){{maps[0], maps[1]},
                             g_array_new(FALSE, FALSE, sizeof(guint)),
                             g_new0(guint, n + 1),
                             g_new0(guint, n),
                             .queue = g_array_new(FALSE, FALSE, sizeof(guint))};
  for (guint i = 0; i < n; i++) {
    add_neighbors(aligner, ib_edgel(maps[0], i), WIDEST * size);
    aligner->starts[i + 1] = aligner->neighbors->len;
  }
  return aligner;
}

void ib_edge_aligner_free(IbEdgeAligner *aligner) {
  g_array_unref(aligner->neighbors);
  g_array_unref(aligner->queue);
  g_free(aligner->starts);
  g_free(aligner->visits);
  g_free(aligner);
}

/* Pairs an edgel with the one that fits it best under the map. The weight is 0 if none does. */
static IbEdgelPair pair_of(const IbEdgeAligner *aligner, guint index, IbSimilarity map) {
  const IbEdgel *edgel = ib_edgel(aligner->maps[0], index);
  IbPoint at = ib_similarity_apply(map, edgel->at),
          normal = ib_unit(ib_mul(map.turn, edgel->normal));
  int x = (int)floorf(at.x), y = (int)floorf(at.y);
  IbEdgelPair pair = {.weight = 0};
  float nearest = SEARCH * SEARCH;
  for (int row = y - SEARCH; row <= y + SEARCH; row++)
    for (int column = x - SEARCH; column <= x + SEARCH; column++) {
      int found = ib_edgel_in(aligner->maps[1], column, row);
      if (found < 0)
        continue;
      const IbEdgel *other = ib_edgel(aligner->maps[1], found);
      float cosine = ib_dot(normal, other->normal), distance = ib_distance2(at, other->at);
      if (distance >= nearest || ib_edgel_is_taken(other) || fabsf(cosine) < MIN_COSINE)
        continue;
      float weight = ib_edgels_likeness(edgel, other, cosine < 0) /
                     (1 + glm_pow2(ib_dot(ib_sub(at, other->at), other->normal) / TOLERANCE));
      if (weight >= MIN_WEIGHT) {
        nearest = distance;
        pair = (IbEdgelPair){{edgel->at, other->at}, {index, found}, weight};
      }
    }
  return pair;
}

static void visit_neighbors(IbEdgeAligner *aligner, guint edgel) {
  for (guint i = aligner->starts[edgel]; i < aligner->starts[edgel + 1]; i++) {
    guint next = g_array_index(aligner->neighbors, guint, i);
    if (aligner->visits[next] != aligner->search &&
        !ib_edgel_is_taken(ib_edgel(aligner->maps[0], next))) {
      aligner->visits[next] = aligner->search;
      g_array_append_val(aligner->queue, next);
    }
  }
}

/* Replaces the part's pairs by up to `most` that are connected to the seed, breadth first. */
static void spread(IbEdgeAligner *aligner, guint seed, guint most, IbRigidPart *part) {
  g_array_set_size(part->pairs, 0);
  g_array_set_size(aligner->queue, 0);
  aligner->search++;
  visit_neighbors(aligner, seed);
  for (guint i = 0; i < aligner->queue->len && part->pairs->len < most; i++) {
    IbEdgelPair pair = pair_of(aligner, g_array_index(aligner->queue, guint, i), part->map);
    if (pair.weight > 0) {
      g_array_append_val(part->pairs, pair);
      visit_neighbors(aligner, pair.edgels[0]);
    }
  }
}

/* One Gauss-Newton step on the distances across the edges. The unknowns are a shift, and how far a
 * turn and a change of scale about the centre move a point at the pairs' radius. */
static void fit(const IbEdgeAligner *aligner, float zoom, IbRigidPart *part) {
  const IbEdgelPair *pairs = (IbEdgelPair *)part->pairs->data;
  IbFit moments = {0};
  for (guint i = 0; i < part->pairs->len; i++) {
    IbPoint at = ib_similarity_apply(part->map, ib_rigid_part_point(part, i, 0));
    ib_fit_add(&moments, at, at, pairs[i].weight);
  }
  IbPoint centre = ib_fit_centre(&moments, 0);
  float radius = MAX(ib_fit_radius(&moments), 1);

  IbEquations equations = {.n = 4};
  double values[4] = {0};
  for (guint i = 0; i < part->pairs->len; i++) {
    const IbEdgel *to = ib_edgel(aligner->maps[1], pairs[i].edgels[1]);
    IbPoint at = ib_similarity_apply(part->map, ib_rigid_part_point(part, i, 0)),
            arm = ib_scale(ib_sub(at, centre), 1 / radius);
    float row[] = {to->normal.x, to->normal.y, ib_cross(arm, to->normal), ib_dot(arm, to->normal)},
          miss = ib_dot(ib_sub(to->at, at), to->normal);
    for (int j = 0; j < 4; j++) {
      values[j] += pairs[i].weight * row[j] * miss;
      for (int k = 0; k <= j; k++)
        equations.products[j][k] += pairs[i].weight * row[j] * row[k];
    }
  }
  equations.products[3][3] += SCALE_STIFFNESS * moments.weight;
  values[3] += SCALE_STIFFNESS * moments.weight * radius * logf(zoom / ib_norm(part->map.turn));
  ib_equations_solve(&equations, DAMPING, values);

  IbSimilarity step = ib_similarity_through(ib_polar(exp(values[3] / radius), values[2] / radius),
                                            centre, ib_add(centre, ib_point(values[0], values[1])));
  part->map = ib_similarity_then(part->map, step);
}

IbRigidPart ib_edge_aligner_grow(IbEdgeAligner *aligner, IbPatchMatch guess) {
  IbRigidPart part = {guess.map, .pairs = g_array_new(FALSE, FALSE, sizeof(IbEdgelPair))};
  for (guint last = 0;; last = part.pairs->len) {
    spread(aligner, guess.edgel, MAX(2 * last, FIRST_PAIRS), &part);
    if (part.pairs->len <= last * (1 + MIN_GROWTH))
      return part;
    fit(aligner, ib_norm(guess.map.turn), &part);
  }
}
