/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"

/* Half the thickness in pixels of the limb along a bone. `others` has the bones (IbBone) of the
 * rest of the figure, whose art the limb avoids unless an edge shows that it lies over them. */
float ib_limb_radius(const IbFlatArt *art, const IbBone *bone, const GArray *others);
