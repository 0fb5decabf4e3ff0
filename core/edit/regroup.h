/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/active-track.h"

/* Edits that change which layers make a track. `tracks` is a set of track ids. Only loose layers
 * can be regrouped: those of the image that have no paths, in tracks with no transforms or parents.
 * The new track is active. On failure nothing is changed. */

gboolean ib_track_is_loose(const IbTrack *track);

/* Removes the active track, which need not be loose, so that Save removes its layers, paths and
 * routes. What rode on it is let go. A neighbour becomes active, or else a new, empty track. */
void ib_scene_delete_track(IbScene *scene);

/* Makes each key of the active track, which must be loose, a still track. A hidden layer is left
 * out. */
void ib_scene_split_track(IbScene *scene);

/* Makes the layers the keys of one track, the lowest first. */
gboolean ib_scene_join_tracks(IbScene *scene, const GArray *tracks, GError **error);

/* Makes the layers the pieces of one figure. Hidden layers among them, or just above, become pieces
 * that do not show yet. A figure needs bones, so it gets one that stands in for them. */
gboolean ib_scene_make_figure(IbScene *scene, const GArray *tracks, GError **error);

/* Whether the active track has only that bone, which the first chain that is drawn replaces. */
gboolean ib_scene_has_stand_in(const IbScene *scene);
