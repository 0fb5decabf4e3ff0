/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/timing.h"
#include "core/plan/problem-log.h"
#include "core/rig/binding.h"
#include "core/rig/poses.h"

/* The plan of one track that is not still. Its strokes are tweened, its painted objects matched, or
 * its art posed by bones. */
typedef struct IbTrackPlan IbTrackPlan;

/* It borrows the art and the timing. Fails, naming the path, if a pose does not fit the skeleton.
 */
IbTrackPlan *ib_track_plan_new(const IbTrackArt *art, const IbTiming *timing, IbWarnings *warnings,
                               GError **error);
void ib_track_plan_free(IbTrackPlan *plan);

/* NULL unless it is posed. */
const IbPoses *ib_track_plan_poses(const IbTrackPlan *plan);

/* The problems of the spans that have been matched so far. */
IbProblemLog *ib_track_plan_problems(const IbTrackPlan *plan);

/* These do for one track what the functions of the same names in plan.h do. */
void ib_track_plan_prepare(const IbTrackPlan *plan);
void ib_track_plan_stop_preparing(const IbTrackPlan *plan);
void ib_track_plan_warn(const IbTrackPlan *plan, IbWarnings *warnings);
void ib_track_plan_drop_until(const IbTrackPlan *plan, guint frame, double time);
guint ib_track_plan_count_matched(const IbTrackPlan *plan);
void ib_track_plan_show_weights(const IbTrackPlan *plan, IbWeightsFunc show, gpointer data);

/* The time and conditions at which a track is drawn. */
typedef struct {
  double time;        /* milliseconds on the scene's clock */
  gboolean is_frame;  /* it is one of the timing's frames */
  gboolean is_viewed; /* a camera or a transform shows it other than as it is drawn */
  gboolean is_edited; /* it has no steps, and is drawn even while it does not show */
  gboolean is_rest;   /* a figure is in its rest pose */
  const IbBone *pose; /* in place of the skeleton's own at that time; or NULL */
} IbSampling;

/* Returns a new, sorted drawing in canvas pixels, which borrows from the plan. */
IbDrawing *ib_track_plan_draw(const IbTrackPlan *plan, IbSampling sampling);

/* As ib_figure_plan_list_pieces(); it lists nothing unless the track is posed. */
void ib_track_plan_list_pieces(const IbTrackPlan *plan, double time, IbPieceFunc list,
                               gpointer data);
