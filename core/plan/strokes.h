/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/report.h"
#include "core/motion/moment.h"
#include "core/plan/problem-log.h"
#include "core/plan/span-matches.h"

/* The part of a track's plan that moves strokes. It has a tween (core/strokes/morph) for each span
 * (stroke-spans.h), stacks the results (z-order.h), and adds any turns and route
 * (stroke-detour.h). */
typedef struct IbStrokePlan IbStrokePlan;

/* It borrows the first three, and adds to `problems` as its spans are matched. */
IbStrokePlan *ib_stroke_plan_new(const IbTrackArt *art, const IbGapUse *use, IbProblemLog *problems,
                                 IbWarnings *warnings);
void ib_stroke_plan_free(IbStrokePlan *plan);

IbSpanMatches *ib_stroke_plan_matches(const IbStrokePlan *plan);

/* A new drawing of the strokes at the start of a gap (side 0) or at its end (side 1), with no route
 * or extra turn applied. */
IbDrawing *ib_stroke_plan_end(const IbStrokePlan *plan, guint gap, int side);

/* Adds the strokes to a drawing that has none, unsorted. */
void ib_stroke_plan_draw(const IbStrokePlan *plan, const IbMoment *moment, IbDrawing *drawing);
