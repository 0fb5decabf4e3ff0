/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/strokes/morph/tween.h"

/* Applies a gap's extra turns and route (core/motion/detour.h) to a drawing's strokes as a whole,
 * after they have been tweened. */
typedef struct IbStrokeDetour IbStrokeDetour;

/* `tweens` (IbTween) are all those that play in the gap after the key. `start` and `end` are what
 * they draw at its two ends. It keeps none of them. */
IbStrokeDetour *ib_stroke_detour_new(const IbKeyArt *key, const GPtrArray *tweens,
                                     const IbDrawing *start, const IbDrawing *end);
void ib_stroke_detour_free(IbStrokeDetour *self);

/* Moves the strokes that those tweens drew at `t`. */
void ib_stroke_detour_apply(const IbStrokeDetour *self, float t, IbDrawing *drawing);
