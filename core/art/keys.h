/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/model/track-art.h"

/* Returns the new art of a track that is not still. Each key has its picture, its time, its route,
 * bones and camera, and its strokes in the style of the settings. Fails, naming the item, on a path
 * or a time that is past a limit. */
IbTrackArt *ib_art_from_track(const IbScene *scene, const IbTrack *track, IbWarnings *warnings,
                              GError **error);

/* Inserts the art of one key at `index`, and returns it, borrowed. The caller sets its time. */
IbKeyArt *ib_art_insert_key(IbTrackArt *art, guint index, const IbScene *scene, const IbKey *own,
                            IbWarnings *warnings, GError **error);

/* Whether the lowest track has something to blend with: a background colour, or an empty layer or
 * group that shows under it. */
gboolean ib_scene_has_backdrop(const IbScene *scene);

/* Whether no paint lies under the track. */
gboolean ib_track_is_over_nothing(const IbScene *scene, const IbTrack *track);

/* Whether GIMP would draw the track as Normal whatever its mode, as it has no layer under it. */
gboolean ib_track_is_lowest(const IbScene *scene, const IbTrack *track);
