/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/model/track-art.h"

/* Puts the lead's breakdowns among the keys of its art, which is one of `arts` (IbTrackArt, or
 * NULL). The pieces of a gap share its time, frames, easing and route.
 *
 * A breakdown is a whole frame, so a path that was kept with it has the strokes of every track. If
 * the user has reshaped that path, each track that draws some of them gets a key with its own. */
gboolean ib_add_breakdowns(const IbScene *scene, const IbTrack *lead, IbTrackArt *art,
                           const GPtrArray *arts, IbWarnings *warnings, GError **error);
