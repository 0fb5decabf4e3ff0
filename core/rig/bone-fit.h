/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/mesh.h"
#include "core/rig/skeleton.h"

/* How a bone lies in a piece of art. */
typedef struct {
  float covered;  /* the share of it that has art on it */
  float radius;   /* pixels from it to the nearer edge of the art, typically */
  float centring; /* 1 if both edges are as far, and towards 0 as it keeps to one */
  gboolean moves; /* whether it may move this piece at all */
} IbBoneFit;

/* One for each of the `n` bones, all of which move the piece. */
IbBoneFit *ib_bone_fits_measure(const IbMesh *mesh, const IbBone *bones, guint n);

/* Decides which of the `n` bones may move which piece, given the IbMesh and the girths of each.
 * A bone keeps to the pieces that it fits, so that an arm's does not drag the body under the arm.
 * A piece that none fits hangs on the limbs that it touches; if it touches none, any may move it.
 */
void ib_assign_bones_to_pieces(const GPtrArray *meshes, IbBoneFit *const *fits, const IbBone *bones,
                               guint n);
