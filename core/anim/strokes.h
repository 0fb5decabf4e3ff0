/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/anim/moment.h"
#include "core/model/drawing.h"

/* The part of a plan that moves strokes: every part's tweens, through all the keys. */
typedef struct IbStrokePlan IbStrokePlan;

/* Borrows the scene and the timing. */
IbStrokePlan *ib_stroke_plan_new(const IbScene *scene, const IbTiming *timing,
                                 IbWarnings *warnings);
void ib_stroke_plan_free(IbStrokePlan *plan);

/* Adds the marks to a drawing that has none, unsorted. */
void ib_stroke_plan_draw(const IbStrokePlan *plan, const IbMoment *moment, IbDrawing *drawing);
