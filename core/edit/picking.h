/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/prepared-scene.h"

/* Where tracks are on the canvas, for clicks and handles. */

/* The id of the track that shows most within `reach` pixels of a point of the canvas, or 0. So a
 * thing can be clicked through mist or a shaft of light. `list` is what shows. Hidden and locked
 * tracks are passed over, and so is a backdrop. */
int ib_pick_track(const IbScene *scene, const IbDrawList *list, IbPoint point, float reach);

/* The area on the canvas of the box round the track with that id. `list` is what shows. */
double ib_track_area(const IbScene *scene, const IbDrawList *list, int id);

typedef struct {
  double time;
  IbPoint at; /* on the canvas */
  gboolean is_key;
} IbTrailPoint;

/* A new array of IbTrailPoint: where the track's pivot is from its first transform key to its last,
 * on each key and on the frames between, or on every few of very many. The plan must have the
 * track. */
GArray *ib_pivot_trail(const IbPlan *plan, const IbTrack *track);

/* Where the pivot is on the canvas. */
static inline IbPoint ib_state_pivot(const IbTransformState *state) {
  return ib_affine_apply(state->axes, ib_add(state->pivot, ib_point(state->values[IB_CHANNEL_X],
                                                                    state->values[IB_CHANNEL_Y])));
}

/* The bounds of the frame and of all that shows outside it, in the frame's pixels. Art that is
 * very far away is left out. `list` is what shows. */
IbRect ib_scene_reach(const IbScene *scene, const IbDrawList *list);

/* The bounds of the track as it is drawn, before it is placed; empty if it has no art. `drawing` is
 * the track's. */
IbRect ib_track_bounds(const IbTrack *track, const IbDrawing *drawing);
