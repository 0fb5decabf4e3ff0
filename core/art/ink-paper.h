/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"
#include "core/model/track-art.h"

/* Places the paper that a track's strokes were inked on, without its ink. `papers` maps each such
 * IbKeyArt to its IbPaper. If the keys are all strokes, and their papers look different, each key
 * keeps its own, so that they blend. Otherwise, or if `must_be_still`, the first one is added to
 * the track's `papers`. */
void ib_place_ink_paper(IbTrackArt *art, GHashTable *papers, gboolean must_be_still);
