/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bound-pixels.h"

/* Returns the box, on the canvas, round the place where a pose stretches or crushes the art worst,
 * or else tears some of it off, or else opens a doubtful cut (cut-doubts.h). The box is empty
 * unless that is worse than in an ordinary pose. */
IbRect ib_find_distortion(const IbBoundPixels *bound, const IbSkeleton *skeleton,
                          const IbSkin *skin);
