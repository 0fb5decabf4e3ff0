/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/strokes/morph/tween.h"

/* What a gap does to the drawing as a whole, on top of its tweens: extra turns, and a route. */
typedef struct IbTravel IbTravel;

/* `tweens` (IbTween) are all that play in the gap after the key, and the drawings are what they
 * give at its two ends. */
IbTravel *ib_travel_new(const IbKeyArt *key, const GPtrArray *tweens, const IbDrawing *start,
                        const IbDrawing *end);
void ib_travel_free(IbTravel *travel);

/* Moves what those tweens drew at `t`. */
void ib_travel_apply(const IbTravel *travel, float t, IbDrawing *drawing);
