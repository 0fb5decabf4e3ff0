/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/costs.h"

#define IB_MOST_GUESSES 4

/* Writes distinct initial guesses at the motion from the first set to the second, and returns how
 * many. They are in order of rising cost, but one of the first two is always the identity. */
guint ib_guess_motions(const IbCosts *costs, IbSimilarity guesses[IB_MOST_GUESSES]);
