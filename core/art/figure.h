/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"

/* Makes the track a posed one if at least two keys have bones, or its only key has. It then decides
 * whose art each key shows, and cuts that art into pieces. `layers` (IbPicture) are the pieces for
 * keys that have no layer. ib_find_art_kinds() must have run. */
void ib_find_figure(IbTrackArt *art, const GArray *layers, IbWarnings *warnings);
