/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skinned-mesh.h"

/* Finds art that was joined in the drawing and has come apart in a pose. The meshes are rasterised
 * coarsely in the pose, and its connected components are compared with the drawing's. */

/* Returns the box on the canvas round the largest fragment of `n` meshes, which are the parts of
 * the `whole` piece. `posed` has the vertices of each. The box is empty if no fragment is large
 * enough to see. */
IbRect ib_find_fragment(const IbMesh *whole, const IbSkinnedMesh *meshes, IbPoint *const *posed,
                        guint n);
