/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/costs.h"

/* Finds how one drawing may be a mirror image of the other, and weighs whether it should flip. */

/* Guesses the map that flips `from`, turns it and scales it onto `to`, with no pairs known. It is
 * right only if one drawing is close to a mirror image of the other. */
IbAffine ib_guess_reflection(const IbStrokeSet *from, const IbStrokeSet *to);

/* The factor for a flip that keeps limbs from swinging through the body. It is under 1, since
 * straight limbs fit each other well however they are paired. */
#define IB_LEAST_FLIP_FACTOR 0.75f

/* The factor on the cost of taking the `flipped` pairs instead of the `best` so far. */
float ib_flip_factor(const IbCosts *costs, const IbMatch *best, const IbMatch *flipped,
                     IbAffine flip);
