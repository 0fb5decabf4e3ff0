/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/pictures.h"
#include "core/plan/problem-log.h"
#include "core/rig/binding.h"
#include "core/rig/poses.h"

/* The part of a track's plan that poses art with bones (skinning: see core/rig). A posed track has
 * this in place of a stroke plan. */
typedef struct IbFigurePlan IbFigurePlan;

/* For a posed track, whose art it borrows. Fails if a pose does not fit the skeleton. */
IbFigurePlan *ib_figure_plan_new(const IbTrackArt *art, IbWarnings *warnings, GError **error);
void ib_figure_plan_free(IbFigurePlan *plan);

const IbPoses *ib_figure_plan_poses(const IbFigurePlan *plan);

/* Logs the places where a key's pose tears or crushes the art. */
void ib_figure_plan_find_problems(const IbFigurePlan *plan, IbProblemLog *log);

/* Calls `list` for each piece of the art that shows at a time on the scene's clock, from the back.
 */
void ib_figure_plan_list_pieces(const IbFigurePlan *plan, double time, IbPieceFunc list,
                                gpointer data);

/* Adds the bones, strokes and figures to a drawing, unsorted. If `pose` is not NULL, it is used in
 * place of the pose at that moment. */
void ib_figure_plan_draw(const IbFigurePlan *plan, const IbPicturePlan *pictures,
                         const IbMoment *moment, const IbBone *pose, IbDrawing *drawing);

/* Calls `show` with the bone weights of each piece of the first key's art, in its rest pose. */
void ib_figure_plan_show_weights(const IbFigurePlan *plan, IbWeightsFunc show, gpointer data);
