/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"
#include "core/rig/limb-layout.h"

/* An appendage hangs from the trunk, has no bones, and touches a limb: a cape, a tail, wings or
 * long hair. The limb must leave it behind. It is a group of regions that lie mostly outside the
 * thickness of the bones, reach far from that limb, and have air along much of their edge. */

/* Returns a new mask of the fill of all the art's appendages, or NULL if it has none. The `rest`
 * bones of the `trunk`'s chain are the spine. */
IbMask *ib_find_appendages(const IbFlatArt *art, const IbSkeleton *skeleton, const IbBone *rest,
                           guint trunk, const IbLimbLayout *layout);
