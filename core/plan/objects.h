/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/cel-matches.h"

/* The part of a track's plan that moves painted objects between keys. */
typedef struct IbObjectPlan IbObjectPlan;

/* It borrows the matcher's members and `use`, and fills the matcher's `bent`. */
IbObjectPlan *ib_object_plan_new(IbCelMatcher matcher, const IbGapUse *use);
void ib_object_plan_free(IbObjectPlan *plan);

IbSpanMatches *ib_object_plan_matches(const IbObjectPlan *plan);

/* Warns of each span that fades because one key is painted and the other is paths. */
void ib_object_plan_warn(const IbObjectPlan *plan, IbWarnings *warnings);

/* Adds the sprites, unsorted, to a drawing that already has its strokes. Exactly on a key, it adds
 * only the parts that pass through that key. Returns whether the sprites include the keys'
 * paper. */
gboolean ib_object_plan_draw(const IbObjectPlan *plan, const IbMoment *moment, IbDrawing *drawing);
