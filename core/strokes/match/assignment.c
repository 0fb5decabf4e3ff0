/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/assignment.h"

IbAssignment ib_assignment_new(void) {
  return (IbAssignment){g_array_new(FALSE, FALSE, sizeof(IbCandidate)),
                        g_array_new(FALSE, FALSE, sizeof(IbMatchCost))};
}

void ib_assignment_add_candidate(IbAssignment *market, IbCandidate offer, IbMatchCost likeness) {
  if (offer.gain > 0) {
    g_array_append_val(market->offers, offer);
    g_array_append_val(market->likenesses, likeness);
  }
}

void ib_assignment_solve(IbAssignment *market, const IbCosts *costs, IbMatch *fates) {
  const IbCandidate *offers = (IbCandidate *)market->offers->data;
  g_autofree int *won = ib_assign(costs->from->n, costs->to->n, offers, market->offers->len);
  for (guint i = 0; i < costs->from->n; i++)
    if (won[i] >= 0) {
      fates[i].partner = (int)offers[won[i]].column;
      fates[i].likeness = g_array_index(market->likenesses, IbMatchCost, won[i]);
    }
  g_array_unref(market->offers);
  g_array_unref(market->likenesses);
}
