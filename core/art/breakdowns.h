/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/model/track-art.h"

/* Inserts the lead's breakdowns among the keys of `art`, which is the lead's entry in `arts` (an
 * IbTrackArt or NULL for each track). The sections of a gap share its time, frames and easing.
 *
 * A breakdown is a whole frame, so the path that was kept with it has the strokes of every track.
 * If the user has reshaped that path, each track gets a key with the strokes that came from it. */
gboolean ib_add_breakdowns(const IbScene *scene, const IbTrack *lead, IbTrackArt *art,
                           const GPtrArray *arts, IbWarnings *warnings, GError **error);

/* Divides each gap's extra turns and route at the breakdowns that steer the motion. A gap with only
 * inserts keeps them whole. Call it once, when the keys' art is final. */
void ib_share_detours(IbTrackArt *art);
