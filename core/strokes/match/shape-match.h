/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/assignment.h"

/* Pairs leftover strokes of the same shape, however far apart, to find single strokes that move
 * independently. Strokes that are flagged in `taken`, which has an array for each set, are skipped.
 * Updates `matches`, but not `taken`. */
void ib_match_by_shape(const IbCosts *costs, IbMatch *matches, gboolean *const taken[2]);
