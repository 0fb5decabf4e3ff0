/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/objects.h"

/* The part of a track's plan that shows the keys' own pixels. On a key's frame they are shown as
 * they were drawn, and between keys as moving objects (objects.h) over the paper. */
typedef struct IbPicturePlan IbPicturePlan;

/* It borrows all four. `strokes` is NULL for a track that is posed. */
IbPicturePlan *ib_picture_plan_new(const IbTrackArt *art, const IbGapUse *use,
                                   const IbStrokePlan *strokes, IbProblemLog *problems);
void ib_picture_plan_free(IbPicturePlan *plan);

const IbObjectPlan *ib_picture_plan_objects(const IbPicturePlan *plan);

/* Drops the matches and the wipes whose last frame is that one. */
void ib_picture_plan_drop_until(const IbPicturePlan *plan, guint frame);

/* How many times a match or a wipe has been made. */
guint ib_picture_plan_count_matched(const IbPicturePlan *plan);

/* Shows the key's picture in place of the drawing's sprites and strokes. */
void ib_picture_plan_show_key(const IbPicturePlan *plan, const IbKeyArt *key, IbDrawing *drawing);

/* Adds the sprites to a drawing that already has its strokes. Unless the track is posed, it also
 * sets the opacity of the strokes, and the drawing's mode and mask. */
void ib_picture_plan_draw(const IbPicturePlan *plan, const IbMoment *moment, IbDrawing *drawing);
