/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/cel-matches.h"

/* The part of a track's plan that moves painted objects between keys. */
typedef struct IbObjectPlan IbObjectPlan;

/* It borrows all that it is given, and fills the matcher's `bent`. */
IbObjectPlan *ib_object_plan_new(IbCelMatcher matcher, const IbGapUse *use);
void ib_object_plan_free(IbObjectPlan *plan);

IbSpanMatches *ib_object_plan_matches(const IbObjectPlan *plan);

/* Warns of each span, among those that have been matched so far, that has to fade. */
void ib_object_plan_warn(const IbObjectPlan *plan, IbWarnings *warnings);

/* Adds the sprites, unsorted, to a drawing that has its strokes. On a key, those are only of parts
 * that pass through it. Returns whether they include the keys' paper. */
gboolean ib_object_plan_draw(const IbObjectPlan *plan, const IbMoment *moment, IbDrawing *drawing);
