/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/match-state.h"

/* Takes from the board all that was copied, in sets as large as move together, and adds a link
 * (IbLink) for each. Small copies within something redrawn, such as its eyes, are left to it. */
void ib_link_copies(IbMatchState *state, GPtrArray *links);
