/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/art/scene-art.h"

/* Still layers are composited once where that is possible. The rest are drawn on each frame, among
 * the tracks that move. */

/* The layer of a still track, if that is a group that passes through; or NULL. */
const IbLayer *ib_still_passing_group(const IbScene *scene, const IbTrack *track);

/* Sets `first` and `end` to the range from the lowest track that must be drawn on each frame to the
 * highest. */
void ib_find_drawn_tracks(IbSceneArt *scene_art);

/* Returns the stills that are outside that range, with the tracks' paper. */
IbStills *ib_collect_stills(const IbSceneArt *scene_art, gboolean is_pixel_art);

/* Warns of each filter that would have to run on every frame, but cannot. */
void ib_warn_of_lost_looks(const IbSceneArt *scene_art, IbWarnings *warnings);
