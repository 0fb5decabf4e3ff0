/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"

/* If the track has two poses, or one and no other key, makes it a posed one: settles whose art each
 * key shows, and cuts that art into pieces. `layers` (IbPicture) are those that keys with no layer
 * pose. The keys must know whether they draw strokes. */
void ib_find_figure(IbTrackArt *art, const GArray *layers, IbWarnings *warnings);
