/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/art/art.h"
#include "core/model/draw-list.h"
#include "core/model/timing.h"
#include "core/plan/problem-log.h"
#include "core/plan/scene-graph.h"
#include "core/rig/binding.h"

/* Turns a scene into what is to be drawn at any time.
 *
 * A plan derives each track's art (core/art/art.h), works out when frames fall (frame-times.h), and
 * makes a plan for each track (track-plan.h), for where the tracks are (scene-graph.h) and for the
 * camera (camera.h). That is quick. The costly part is to match one key with the next, which is
 * done for each gap when it is first needed (span-matches.h), so a gap that gets no frame is never
 * matched. pipeline.h renders a plan's frames on several threads, and animation.h goes all the way
 * from an image to a plan.
 *
 * Any number of threads may use a plan. What it gives depends only on the time that is asked for.
 */
typedef struct IbPlan IbPlan;

/* The scene must have a key. `cache` may be NULL. Otherwise it must outlast the plan, which reuses
 * the matches that an earlier plan left in it. */
IbPlan *ib_plan_new(IbScene *scene, IbCache *cache, IbWarnings *warnings, GError **error);
void ib_plan_free(IbPlan *plan);

/* A plan that borrows all else from this one, but takes the pivots, transforms and parents of its
 * tracks from `placed`, which it borrows too. It is quick to make, and what it draws outlasts it.
 * Its frames fall as this plan's do. NULL if a route lies past the limit. */
IbPlan *ib_plan_replace_placements(const IbPlan *plan, const IbScene *placed);

const IbSceneGraph *ib_plan_graph(const IbPlan *plan);
const IbSceneArt *ib_plan_art(const IbPlan *plan);
const IbTiming *ib_plan_timing(const IbPlan *plan);

static inline const IbScene *ib_plan_scene(const IbPlan *plan) {
  return ib_plan_art(plan)->scene;
}

/* The track whose keys the frames fall on, and by which positions are counted. */
static inline const IbTrackArt *ib_plan_lead(const IbPlan *plan) {
  return ib_plan_art(plan)->lead;
}

static inline IbStills *ib_plan_stills(const IbPlan *plan) {
  return ib_plan_art(plan)->stills;
}

/* Matches, in parallel, all the gaps that the frames need. */
void ib_plan_prepare(const IbPlan *plan);

/* Has ib_plan_prepare(), on any thread, begin no further gap. Frames still match what they need. */
void ib_plan_stop_preparing(const IbPlan *plan);

/* Adds the warnings about the gaps that have been matched. One of them counts gaps, so call it when
 * matching is over. */
void ib_plan_warn(const IbPlan *plan, IbWarnings *warnings);

/* A new array of IbTrackProblem: the doubtful places of the gaps that have been matched, even if
 * they were dropped since. Tracks are listed from the back. */
GArray *ib_plan_problems(const IbPlan *plan);

/* A new array of IbRect: where those problems are on the frame at a time in milliseconds, as the
 * camera shows them. */
GArray *ib_plan_problem_boxes(const IbPlan *plan, double time);

/* Frees the matches that were last needed by this frame. Call it for each frame in order. A match
 * is made again if it is needed after all. */
void ib_plan_drop_until(const IbPlan *plan, guint frame);

/* How many times a span has been matched. */
guint ib_plan_count_matched(const IbPlan *plan);

/* What shows at a time in milliseconds, or on one of the timing's frames. The caller frees the
 * list, which borrows from the plan. */
IbDrawList *ib_plan_at(const IbPlan *plan, double time);
IbDrawList *ib_plan_frame(const IbPlan *plan, guint index);

/* The same frame, with a view that scales the canvas to fill `frame`, which is at the origin. */
IbDrawList *ib_plan_frame_sized(const IbPlan *plan, guint index, IbRect frame);

/* The same as ib_plan_at(), but the track with that id is as it is edited: it has no steps, and its
 * drawing is there even while it does not show. `pose`, unless NULL, takes the place of its own. */
IbDrawList *ib_plan_edited(const IbPlan *plan, double time, int track, const IbBone *pose);

/* The same with that track in its rest pose, where it is drawn, and with no camera. */
IbDrawList *ib_plan_at_rest(const IbPlan *plan, double time, int track);

/* The drawing of just that track as it is edited, but not placed. */
IbDrawing *ib_plan_track_at(const IbPlan *plan, int track, double time);

/* For the track at that index of the scene: where it is at a time, and its drawing as ib_plan_at()
 * has it. For the second it must be among those that are drawn (IbSceneArt). */
IbPlacement ib_plan_placement(const IbPlan *plan, guint track, double time);
IbDrawing *ib_plan_track_shown(const IbPlan *plan, guint track, double time);

/* The layer that takes the place of a whole frame (IbRetouchedFrame), or NULL. */
const IbLayer *ib_plan_retouched_frame(const IbPlan *plan, guint index);

/* The view of ib_plan_at(), which needs no matching. */
IbAffine ib_plan_view(const IbPlan *plan, double time);

/* Calls `show` with the bone weights of a posed track's first art. */
void ib_plan_show_weights(const IbPlan *plan, int track, IbWeightsFunc show, gpointer data);

/* Calls `list` with the bones that move each piece of the posed track with that id, at a time. */
void ib_plan_list_pieces(const IbPlan *plan, int track, double time, IbPieceFunc list,
                         gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPlan, ib_plan_free)
