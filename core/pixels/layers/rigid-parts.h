/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/edge-alignment.h"

/* Multi-model fitting: explains the edges of two drawings by a few parts that each move rigidly.
 * Guesses from matching patches are grown into candidates. Those are then taken greedily, by how
 * much of the edges each newly explains in both drawings, less what it costs to move it there from
 * the parts that were taken before.
 *
 * Returns a new array that owns its IbRigidPart, in the order in which they were taken. It sets the
 * edgels' `fit`. The second drawing is `zoom` times as large as the first. */
GArray *ib_rigid_parts_find(IbEdgeMap *const maps[2], float zoom);
