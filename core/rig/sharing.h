/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bone-fit.h"

/* Decides which of the `n` bones may move which piece, given the IbMesh and the girths of each.
 * A bone keeps to the pieces that it fits, so that an arm's does not drag the body under the arm.
 * A piece that none fits hangs on the limbs that it touches; if it touches none, any may move it.
 */
void ib_assign_bones_to_pieces(const GPtrArray *meshes, IbBoneFit *const *fits, const IbBone *bones,
                               guint n);
