/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/assignment.h"
#include "core/strokes/match/costs.h"

/* The match of one stroke of the first set. These come in arrays, indexed as that set is. */
typedef struct {
  int partner;            /* an index in the second set, or -1 */
  IbMatchCost match_cost; /* of the pair */
  gboolean is_attached;   /* an end still touches the same stroke, which fixes the direction */
  IbSimilarity warp;      /* the motion of its neighbourhood */
} IbMatch;

/* A sparse linear assignment problem whose rows are the strokes of the first set, and whose columns
 * are those of the second. The arrays are parallel, of IbCandidate and IbMatchCost. */
typedef struct {
  GArray *candidates, *match_costs;
} IbAssignment;

IbAssignment ib_assignment_new(void);

/* Candidates must be added in order of row. One whose gain is not positive is dropped. */
void ib_assignment_add_candidate(IbAssignment *assignment, IbCandidate candidate,
                                 IbMatchCost match_cost);

/* Maximises the total gain, and sets `partner` and `match_cost` for each row that is assigned.
 * Other rows of `matches` are left as they are. Frees the assignment's arrays. */
void ib_assignment_solve(IbAssignment *assignment, const IbCosts *costs, IbMatch *matches);
