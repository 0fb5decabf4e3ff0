/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* Each frame of an opened GIF or WebP may hold only what has changed since the one before. This
 * gives the keys that are such frames the picture that a player would show. `art` has a key for
 * each of the track's, and `image` is the scene's. */
void ib_compose_imported_frames(IbTrackArt *art, const IbTrack *track, const IbSnapshot *image);
