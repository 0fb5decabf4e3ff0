/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/objects.h"

/* The part of a plan that shows the keys' own pixels: as they were drawn on their own frames, and
 * as moving objects on paper between them. */
typedef struct IbPicturePlan IbPicturePlan;

/* It borrows all three. `strokes` is NULL for a track that is posed. */
IbPicturePlan *ib_picture_plan_new(const IbTrackArt *art, const IbGapUse *use,
                                   const IbStrokePlan *strokes);
void ib_picture_plan_free(IbPicturePlan *plan);

const IbObjectPlan *ib_picture_plan_objects(const IbPicturePlan *plan);

/* Shows the key as it was drawn, in place of the drawing's marks. */
void ib_picture_plan_show_key(const IbPicturePlan *plan, const IbKeyArt *key, IbDrawing *drawing);

/* Adds the pictures to a drawing that has its marks and its view. Unless the scene is posed, it
 * also sets how much marks show. */
void ib_picture_plan_draw(const IbPicturePlan *plan, const IbMoment *moment, IbDrawing *drawing);
