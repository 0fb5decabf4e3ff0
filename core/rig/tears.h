/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skin.h"

/* Cuts the mesh where two bones' territories only happen to touch, as where an arm hangs against
 * the body, and some pose takes them far apart. The limb then comes away whole, where it would have
 * drawn out a web. `skins` has an IbSkin for each pose; `owners` is as from ib_territories_find().
 */
void ib_tear(IbMesh *mesh, const IbSkeleton *skeleton, const IbBone *rest, const IbGirth *girths,
             const guint *owners, const GPtrArray *skins);
