/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"
#include "core/model/track-art.h"

/* Places the paper that a track's strokes were inked on, without its ink. `papers` maps each such
 * IbKeyArt to its IbPaper. The first is added to the track's `papers`. If the keys are all strokes,
 * and their papers look different, each key also gets its own, so that they blend over that, unless
 * `must_be_still`. */
void ib_place_ink_paper(IbTrackArt *art, GHashTable *papers, gboolean must_be_still);
