/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/match-state.h"

/* Pairs the things that are left on the board by their guides, or else by colour, size and place,
 * and adds a link (IbLink) for each pair and for each thing that has no partner. */
void ib_link_redrawn(const IbMatchState *state, GPtrArray *links);
