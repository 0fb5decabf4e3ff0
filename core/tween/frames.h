/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/tween/morph.h"

/* Finds what turns as one among the morphs (IbMorph), the whole drawing or else each part, and sets
 * every morph's arcs within that frame. Returns the frame of all that moves. */
IbSwing ib_frames_assign(const GPtrArray *morphs);
