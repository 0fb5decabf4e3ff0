/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/costs.h"
#include "core/strokes/match/mls-warp.h"

/* What became of one stroke of the first crowd. */
typedef struct {
  int partner;          /* in the second crowd, or -1 */
  IbMatchCost likeness; /* to that partner */
  gboolean is_attached; /* an end keeps to what it touches, which settles the direction */
  IbSimilarity warp;    /* how its neighbours move */
} IbMatch;

/* The best partners between two crowds: an IbMatch for each stroke of the first.
 *
 * From each guess at the whole drawing's motion, it solves an assignment with a price for no
 * partner; warps each stroke as the other pairs near it move; and repeats over a shrinking
 * neighbourhood. `known`, if not NULL, is the only guess. */
IbMatch *ib_pair(const IbCosts *costs, const IbSimilarity *known);
