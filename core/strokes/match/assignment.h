/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/assignment.h"
#include "core/strokes/match/costs.h"

/* What became of one stroke of the first crowd. */
typedef struct {
  int partner;            /* in the second crowd, or -1 */
  IbMatchCost match_cost; /* to that partner */
  gboolean is_attached;   /* an end keeps to what it touches, which settles the direction */
  IbSimilarity warp;      /* how its neighbours move */
} IbMatch;

/* The offers of one assignment, each with the likeness behind it. */
typedef struct {
  GArray *candidates, *match_costs;
} IbAssignment;

IbAssignment ib_assignment_new(void);

/* Offers come in order of row. One that gains nothing is dropped. */
void ib_assignment_add_candidate(IbAssignment *assignment, IbCandidate candidate,
                                 IbMatchCost match_cost);

/* Gives each stroke that wins an offer its partner, and frees the market. */
void ib_assignment_solve(IbAssignment *assignment, const IbCosts *costs, IbMatch *matches);
