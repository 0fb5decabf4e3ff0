/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/model/track-art.h"

/* Whether some of what moves is pixel art (core/image/pixel-art.h), and none of it is smooth.
 * Strokes that are drawn count as smooth, and under a camera the still layers move too. `tracks`
 * has an IbTrackArt for each of the scene's tracks, which is NULL for a still. */
gboolean ib_detect_pixel_art(const IbScene *scene, const GPtrArray *tracks, gboolean has_camera);

/* Whether one track is pixel art, whatever the others are. */
gboolean ib_track_art_is_pixel_art(const IbTrackArt *art);
