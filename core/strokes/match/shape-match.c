/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/shape-match.h"

/* Twins differ by less than this share of their size in shape, and this factor in length. */
#define TWIN_SHAPE 0.25f
#define TWIN_LENGTH 1.5f

/* Short dashes are all alike, so they are twins only in a drawing of at most this many strokes. */
#define FEW_STROKES 4

/* The nearest strokes that are tried. */
#define CANDIDATES 20

/* More than any twin's faults add up to, so that every one is worth pairing. */
#define TWIN_WORTH 2

static void offer_twins(IbAssignment *market, const IbCosts *costs, guint i, IbSimilarity warp,
                        const IbPointTree *alone) {
  const IbStrokeDescriptor *a = costs->from->sketches[i];
  if (a->length <= costs->spacing && costs->from->n > FEW_STROKES)
    return;
  IbPoint expected = ib_similarity_apply(warp, a->centre);
  guint near[CANDIDATES], n = ib_point_tree_nearest(alone, expected, G_MAXFLOAT, CANDIDATES, near);
  for (guint k = 0; k < n; k++) {
    const IbStrokeDescriptor *b = costs->to->sketches[near[k]];
    float resize = fabsf(logf((b->length + 1) / (a->length + 1)));
    if (resize > logf(TWIN_LENGTH) || ib_costs_style(costs, a, b) > costs->spacing / 2)
      continue;
    IbMatchCost likeness = ib_match_cost_of_shape(a, b);
    float distance = ib_distance(expected, b->centre);
    float faults = likeness.cost + resize + distance / (distance + costs->to->radius) / 2;
    if (likeness.cost < TWIN_SHAPE)
      ib_assignment_add_candidate(market, (IbCandidate){i, near[k], TWIN_WORTH - faults}, likeness);
  }
}

void ib_match_by_shape(const IbCosts *costs, IbMatch *fates, gboolean *const taken[2]) {
  GArray *centres = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  for (guint j = 0; j < costs->to->n; j++) {
    IbTreePoint centre = {costs->to->sketches[j]->centre, j};
    if (!taken[1][j])
      g_array_append_val(centres, centre);
  }
  g_autoptr(IbPointTree) alone = ib_point_tree_new(centres);

  IbAssignment market = ib_assignment_new();
  for (guint i = 0; i < costs->from->n; i++)
    if (!taken[0][i])
      offer_twins(&market, costs, i, fates[i].warp, alone);
  ib_assignment_solve(&market, costs, fates);
}
