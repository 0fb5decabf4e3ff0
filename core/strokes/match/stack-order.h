/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/match-sets.h"

/* Artists seldom change which filled shape lies on which, so the order of the stack tells one leg
 * from the other where looks cannot.
 *
 * This aligns the two stacks as sequences, and prefers the pairs that are in that alignment. The
 * preference is as strong as `matches` (IbStrokeMatch) are already in order beyond chance, so it
 * does nothing to a drawing that was made afresh in another order. `descriptors` are those of the
 * two keys, from the back. */
void ib_follow_stack_order(GPtrArray *const descriptors[2], GArray *matches);
