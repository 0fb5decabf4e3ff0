/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/assignment.h"
#include "core/strokes/match/pairing.h"

/* The offers of one assignment, each with the likeness behind it. */
typedef struct {
  GArray *offers, *likenesses;
} IbAssignment;

IbAssignment ib_assignment_new(void);

/* Offers come in order of row. One that gains nothing is dropped. */
void ib_assignment_add_candidate(IbAssignment *market, IbCandidate offer, IbMatchCost likeness);

/* Gives each stroke that wins an offer its partner, and frees the market. */
void ib_assignment_solve(IbAssignment *market, const IbCosts *costs, IbMatch *fates);
