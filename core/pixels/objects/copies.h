/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/match-state.h"

/* Finds the objects that were copied, in clusters as large as move together, marks them as taken,
 * and appends an IbLink for each. Small copies within a redrawn object, such as its eyes, are left
 * free to go with it. */
void ib_link_copies(IbMatchState *state, GPtrArray *links);

/* Returns a new array of one link if all that is unmatched in the second picture is a copy of that
 * in the first, and otherwise NULL. */
GPtrArray *ib_link_whole_copy(const IbMatchState *state);
