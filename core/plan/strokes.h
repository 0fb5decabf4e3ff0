/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/report.h"
#include "core/motion/moment.h"
#include "core/plan/span-matches.h"

/* The part of a track's plan that moves strokes: every part's tweens, through all the keys. */
typedef struct IbStrokePlan IbStrokePlan;

/* It borrows both. */
IbStrokePlan *ib_stroke_plan_new(const IbTrackArt *art, const IbGapUse *use, IbWarnings *warnings);
void ib_stroke_plan_free(IbStrokePlan *plan);

IbSpanMatches *ib_stroke_plan_matches(const IbStrokePlan *plan);

/* The strokes at the start of a gap, side 0, or at its end, before any route or extra turn. */
IbDrawing *ib_stroke_plan_end(const IbStrokePlan *plan, guint gap, int side);

/* Adds the strokes to a drawing that has none, unsorted. */
void ib_stroke_plan_draw(const IbStrokePlan *plan, const IbMoment *moment, IbDrawing *drawing);
