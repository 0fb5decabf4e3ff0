/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/prepared-scene.h"

/* Where tracks are on the canvas, for clicks and handles. */

/* The id of the frontmost track that has art within `reach` pixels of a point of the canvas, or 0. `list` is what shows. Hidden and locked tracks are passed over, and so is a backdrop. */
int ib_pick_track(const IbScene *scene, const IbDrawList *list, IbPoint point, float reach);

/* The bounds of the track as it is drawn, before it is placed; empty if it has no art. `drawing` is the track's. */
IbRect ib_track_bounds(const IbTrack *track, const IbDrawing *drawing);
