/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/tween/tween.h"

/* What a gap does to the drawing as a whole, on top of its tweens: extra turns, and a route. */
typedef struct IbTravel IbTravel;

/* `tween` is the one from the key to the next. NULL if the key asks for neither. */
IbTravel *ib_travel_new(const IbKey *key, const IbTween *tween);
void ib_travel_free(IbTravel *travel);

/* The drawing's first `leading` marks are those of that tween. */
void ib_travel_apply(const IbTravel *travel, float t, guint leading, IbDrawing *drawing);
