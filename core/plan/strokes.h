/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/plan/moment.h"

/* The part of a plan that moves strokes: every part's tweens, through all the keys. */
typedef struct IbStrokePlan IbStrokePlan;

/* Borrows the scene and the timing. */
IbStrokePlan *ib_stroke_plan_new(const IbTrackArt *art, const IbTiming *timing,
                                 IbWarnings *warnings);
void ib_stroke_plan_free(IbStrokePlan *plan);

/* The marks at the start of a gap, side 0, or at its end, before any route or extra turn. */
IbDrawing *ib_stroke_plan_end(const IbStrokePlan *plan, guint gap, int side);

/* Adds the marks to a drawing that has none, unsorted. */
void ib_stroke_plan_draw(const IbStrokePlan *plan, const IbMoment *moment, IbDrawing *drawing);
