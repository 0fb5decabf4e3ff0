/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skinned-mesh.h"

/* Finds art that was joined in the drawing and has come apart in a pose. The meshes are rasterised
 * coarsely at rest and in the pose, and the connected components of the two are compared. */

/* Returns the box on the canvas round the largest fragment of `n` meshes, which are the parts of
 * one piece. `posed` has the vertices of each. The box is empty if no fragment is large enough to
 * see. */
IbRect ib_find_fragment(const IbSkinnedMesh *meshes, IbPoint *const *posed, guint n);
