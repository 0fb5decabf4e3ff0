/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/assignment.h"

IbAssignment ib_assignment_new(void) {
  return (IbAssignment){g_array_new(FALSE, FALSE, sizeof(IbCandidate)),
                        g_array_new(FALSE, FALSE, sizeof(IbMatchCost))};
}

void ib_assignment_add_candidate(IbAssignment *assignment, IbCandidate candidate,
                                 IbMatchCost match_cost) {
  if (candidate.gain > 0) {
    g_array_append_val(assignment->candidates, candidate);
    g_array_append_val(assignment->match_costs, match_cost);
  }
}

void ib_assignment_solve(IbAssignment *assignment, const IbCosts *costs, IbMatch *matches) {
  const IbCandidate *candidates = (IbCandidate *)assignment->candidates->data;
  g_autofree int *won =
      ib_assign(costs->from->n, costs->to->n, candidates, assignment->candidates->len);
  for (guint i = 0; i < costs->from->n; i++)
    if (won[i] >= 0) {
      matches[i].partner = (int)candidates[won[i]].column;
      matches[i].match_cost = g_array_index(assignment->match_costs, IbMatchCost, won[i]);
    }
  g_array_unref(assignment->candidates);
  g_array_unref(assignment->match_costs);
}
