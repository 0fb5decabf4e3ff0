/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"
#include "core/rig/limb-shape.h"

/* What a hand holds goes with it, however far that reaches from its bones. A sword touches nothing
 * else. A bag may touch a leg, but hangs beyond the hand, has colours that lie on no bone of the
 * body, and has air round much of it and little of the trunk. */

/* Returns a new mask of the part of `found` that is connected to the limb's bones, with all that it
 * holds. */
IbMask *ib_limb_with_held_things(const IbFlatArt *art, const IbLimbShape *shape,
                                 const IbMask *found);
