/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/strokes/morph/tween.h"

/* What a gap does to the drawing as a whole, on top of its tweens: extra turns, and a route. */
typedef struct IbStrokeDetour IbStrokeDetour;

/* `tweens` (IbTween) are all that play in the gap after the key, and the drawings are what they
 * give at its two ends. */
IbStrokeDetour *ib_stroke_detour_new(const IbKeyArt *key, const GPtrArray *tweens, const IbDrawing *start,
                        const IbDrawing *end);
void ib_stroke_detour_free(IbStrokeDetour *self);

/* Moves what those tweens drew at `t`. */
void ib_stroke_detour_apply(const IbStrokeDetour *self, float t, IbDrawing *drawing);
