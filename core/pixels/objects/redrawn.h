/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/match-state.h"

/* Pairs the clusters that are still free by their guides, or else by colour, size and position.
 * Appends an IbLink for each pair, and for each cluster that has no match. */
void ib_link_redrawn(const IbMatchState *state, GPtrArray *links);
