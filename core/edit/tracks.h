/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/active-track.h"

/* Edits to whole tracks. Each changes a scene that is not shared yet, and those that take no track
 * change the active one. Times are in milliseconds. */

/* Makes the track with that id active, which changes no frame. An empty track that the editor
 * opened with is dropped. */
void ib_scene_select_track(IbScene *scene, int id);

/* Has the document list the active track, and all others that move, so that nothing about them is
 * guessed again. A still track can then move too. */
void ib_scene_state_tracks(IbScene *scene);

/* The same for only the tracks that move, one of which becomes active. Returns whether there are
 * any. */
gboolean ib_scene_state_moving_tracks(IbScene *scene);

/* Adds an active track on top of all the others. It has no keys yet. */
void ib_scene_add_track(IbScene *scene);

/* If the active track is only one picture, adds a track as above. Someone who draws over a picture
 * means it as scenery, and not as a key to guide. */
void ib_scene_draw_over_picture(IbScene *scene);

/* A new set of the ids of the track's layers and paths, apart from its routes. */
GArray *ib_track_items(const IbTrack *track);

/* The track that has the layer or path with that id, or NULL. */
IbTrack *ib_scene_find_owner(const IbScene *scene, int item);

/* Whether the track is a single painted layer with no paths. */
gboolean ib_track_is_picture(const IbTrack *track);

/* Whether it is a still picture that is opaque all over the canvas. */
gboolean ib_track_is_backdrop(const IbScene *scene, const IbTrack *track);

/* The track with that label (ib_track_label()), or NULL. */
IbTrack *ib_scene_find_label(const IbScene *scene, const char *label);

/* An interned name that no track has: `wanted`, with a number if need be. */
const char *ib_scene_free_track_name(const IbScene *scene, const char *wanted);

/* Fails if the name is empty, or is another track's. */
gboolean ib_scene_rename_track(IbScene *scene, const char *name, GError **error);

/* The track then appears, and its first key falls, at that time, or as near as its end allows. Its
 * transforms stay. */
void ib_scene_set_start(IbScene *scene, double start);

/* A negative end lets it stay. */
void ib_scene_set_end(IbScene *scene, double end);

/* Moves its start, end, keys, transforms and parents, as far as none comes before 0. */
void ib_scene_shift_track(IbScene *scene, double by);

/* `loop` is an IbLoop, or IB_UNSET for the scene's. `step` is in frames. */
void ib_scene_set_playback(IbScene *scene, int loop, int step);

/* Call it after moving the first key. Tracks with no start wait together, so if there are others
 * this one gets a start of its own. `wait` is ib_scene_wait() from before the move. */
void ib_scene_keep_wait(IbScene *scene, double wait);
