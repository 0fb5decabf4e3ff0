/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/pictures.h"
#include "core/rig/binding.h"

/* The part of a plan that poses art with bones. It takes the place of stroke tweens and fades. */
typedef struct IbFigurePlan IbFigurePlan;

/* For a scene that is posed. It borrows the art. */
IbFigurePlan *ib_figure_plan_new(const IbTrackArt *art, IbWarnings *warnings, GError **error);
void ib_figure_plan_free(IbFigurePlan *plan);

/* Fills an empty drawing; its marks are left unsorted. A `pose` that is not NULL
 * takes the place of the moment's. */
void ib_figure_plan_draw(const IbFigurePlan *plan, const IbPicturePlan *pictures,
                         const IbMoment *moment, const IbBone *pose, IbDrawing *drawing);

/* Shows each piece of the first art, at rest. */
void ib_figure_plan_show_weights(const IbFigurePlan *plan, IbWeightsFunc show, gpointer data);
