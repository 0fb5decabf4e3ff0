/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/descriptor.h"

/* Pixels: the widest gap between these strokes (IbStroke) that an artist means as touching. */
float ib_touching_distance(const GPtrArray *strokes);

/* An array of IbStrokeDescriptor for the strokes of one key, which knows what rests and hangs on
 * what. */
GArray *ib_stroke_descriptors_new(const GPtrArray *strokes);
