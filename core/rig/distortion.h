/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bound-pixels.h"

/* Returns the box, on the canvas, round the place where a pose tears a limb off, or stretches the
 * art into a web or folds it over worst. The box is empty unless that is worse than at any ordinary
 * joint. */
IbRect ib_find_distortion(const IbBoundPixels *bound, const IbSkin *skin);
