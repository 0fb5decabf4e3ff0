/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/shape-match.h"

/* A pair differs by less than this share of its radius in shape, and this factor in length. */
#define MOST_SHAPE_COST 0.25f
#define MOST_LENGTH_RATIO 1.5f

/* Short dashes all look alike, so they are paired only in a set of at most this many strokes. */
#define FEW_STROKES 4

/* The nearest strokes that are tried. */
#define CANDIDATES 20

/* This exceeds any candidate's penalty, so that every candidate has a positive gain. */
#define BASE_GAIN 2

static void add_candidates(IbAssignment *assignment, const IbCosts *costs, guint i,
                           IbSimilarity warp, const IbPointTree *unmatched) {
  const IbStrokeDescriptor *a = costs->from->descriptors[i];
  if (a->length <= costs->spacing && costs->from->n > FEW_STROKES)
    return;
  IbPoint expected = ib_similarity_apply(warp, a->centre);
  guint near[CANDIDATES],
      n = ib_point_tree_nearest(unmatched, expected, G_MAXFLOAT, CANDIDATES, near);
  for (guint k = 0; k < n; k++) {
    const IbStrokeDescriptor *b = costs->to->descriptors[near[k]];
    float log_scale = fabsf(logf((b->length + 1) / (a->length + 1)));
    if (log_scale > logf(MOST_LENGTH_RATIO) || ib_costs_style(costs, a, b) > costs->spacing / 2)
      continue;
    IbMatchCost match_cost = ib_match_cost_of_shape(a, b);
    float distance = ib_distance(expected, b->centre);
    float penalty = match_cost.cost + log_scale + distance / (distance + costs->to->radius) / 2;
    if (match_cost.cost < MOST_SHAPE_COST)
      ib_assignment_add_candidate(assignment, (IbCandidate){i, near[k], BASE_GAIN - penalty},
                                  match_cost);
  }
}

void ib_match_by_shape(const IbCosts *costs, IbMatch *matches, gboolean *const taken[2]) {
  GArray *centres = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  for (guint j = 0; j < costs->to->n; j++) {
    IbTreePoint centre = {costs->to->descriptors[j]->centre, j};
    if (!taken[1][j])
      g_array_append_val(centres, centre);
  }
  g_autoptr(IbPointTree) unmatched = ib_point_tree_new(centres);

  IbAssignment assignment = ib_assignment_new();
  for (guint i = 0; i < costs->from->n; i++)
    if (!taken[0][i])
      add_candidates(&assignment, costs, i, matches[i].warp, unmatched);
  ib_assignment_solve(&assignment, costs, matches);
}
