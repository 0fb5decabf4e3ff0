/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skin.h"

/* Cuts the mesh where two bones' territories only happen to touch, as where an arm hangs against
 * the body, and some pose takes them far apart. The limb then comes away whole, where it would have
 * drawn out a web. `skins` has an IbSkin for each pose. */
void ib_tear(const IbSegmentation *piece, const GPtrArray *skins);
