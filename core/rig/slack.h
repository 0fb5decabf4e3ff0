/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skinned-mesh.h"

/* Says where art may leave the place that its weights give it: round the hips, a shoulder or a
 * skirt, where it is shared between two chains, and where it hangs from the top of a limb. */

/* Returns a new array with an array for each of the `n` meshes, which are the parts of one piece
 * with the body first. It has each vertex's slack (float), which falls from 1 in the shared art to
 * 0 some way along it, and is 0 where weights were set by hand. `trunk` is the chain of the spine.
 * Returns NULL if no art is shared. */
GPtrArray *ib_find_slack(const IbBinder *binder, const IbSkinnedMesh *meshes, guint n, guint trunk);
