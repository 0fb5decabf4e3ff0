/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* A stroked key may have a little ink that no path explains: its `marks`. A slip of the brush or a
 * signature should not stop the strokes from morphing, so it stays where it is, and fades if the
 * next key lacks it. But marks that every key has within its drawing are features, such as painted
 * eyes, and must move with it. */

/* Makes the keys whose marks are features move as pixels, and takes them out of `papers`, which is
 * as in ink-paper.h. */
void ib_find_painted_features(IbTrackArt *art, GHashTable *papers);

/* Makes its marks the `paper` of each key that draws strokes and has no paper of its own. */
void ib_place_stray_marks(IbTrackArt *art);
