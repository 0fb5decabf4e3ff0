/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/costs.h"

#define IB_MOST_GUESSES 4

/* Writes a few different ways in which the whole drawing may have moved, and returns how many.
 * The first is that it has not; the rest come likeliest first. */
guint ib_guess_motions(const IbCosts *costs, IbSimilarity guesses[IB_MOST_GUESSES]);
