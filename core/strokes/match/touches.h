/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/descriptor.h"

/* The widest gap, in pixels, across which these strokes (IbStroke) count as touching. */
float ib_touching_distance(const GPtrArray *strokes);

/* Describes the strokes (IbStroke) of one key, including what their ends touch, and which are limbs
 * and tips. Returns a new array of IbStrokeDescriptor. These point to each other, so it must not be
 * resized. */
GArray *ib_stroke_descriptors_new(const GPtrArray *strokes);
