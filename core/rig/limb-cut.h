/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/limb-region.h"

/* Takes the limb out of the art, and returns it as a new drawing. The body keeps a round stump
 * under the joint, and is completed where the limb covered it: its shape by bridging the gap, its
 * colour from the nearest fill, and its outline by inking the new edge. Returns NULL and changes
 * nothing if the limb meets the body only at its joint, where it can bend instead. */
IbFlatArt *ib_limb_cut(IbFlatArt *art, const IbLimbShape *shape);
