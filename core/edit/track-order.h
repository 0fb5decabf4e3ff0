/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/active-track.h"

/* Changes which tracks lie in front of which. That is the order of their layers, so the scene gets
 * a restacked copy of its image. `step` is 1 for towards the front, and -1 for towards the back. */

/* Whether the active track has another to pass. A track with no layers, such as the camera, has no
 * place in the stack. */
gboolean ib_scene_can_restack(const IbScene *scene, int step);

/* Moves the active track past that one. */
void ib_scene_restack_track(IbScene *scene, int step);

/* The tracks with those ids, from the back, fill the places that they had between them. If any
 * moves, each track's layers afterwards lie together, and a layer that is in no track is still just
 * above the one that it was above. */
void ib_scene_order_tracks(IbScene *scene, const GArray *ids);
