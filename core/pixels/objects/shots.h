/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"
#include "core/pixels/objects/match-state.h"

/* Links two whole pictures as shots of one scene. The candidates are, cheapest first:
 *
 * 1. Optical flow alone, if the warped keys agree with no sizeable conflict.
 * 2. A copy, unless it is turned or flipped where the keys mostly agree as they lie.
 * 3. Figures on a ground that the keys share (core/pixels/ground), which are then objects.
 * 4. One registered sheet, or a cross-fade.
 *
 * The last two compete by ib_link_cost(). Returns a new array that owns its IbLink, or NULL if the
 * pictures are not opaque, and neither share a ground nor are copies. */
GPtrArray *ib_link_shots(const IbMatchState *state, const GPtrArray *lines);
