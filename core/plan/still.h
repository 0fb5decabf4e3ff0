/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/snapshot.h"

/* A layer that does not move, but is drawn on each frame: a picture, or a group that passes through
 * with all that is in it. Any number of threads may draw it. */
typedef struct IbStillPlan IbStillPlan;

/* It borrows all that it is given. If `group` is NULL it shows the picture. Otherwise it shows that
 * group's children and filters, with the picture's opacity and mode, through `mask` unless that is
 * NULL. With `is_lowest` nothing lies under it, and so nothing under its lowest child either. */
IbStillPlan *ib_still_plan_new(IbPicture picture, const IbLayer *group, IbPixels *mask,
                               gboolean is_lowest, IbRect canvas);
void ib_still_plan_free(IbStillPlan *plan);

/* Adds it to a drawing that has no sprites, which then borrows from the plan. */
void ib_still_plan_draw(const IbStillPlan *plan, IbDrawing *drawing);
