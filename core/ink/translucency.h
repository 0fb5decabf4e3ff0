/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* On paper, translucent ink looks just like a paler, opaque colour, except where it crosses other
 * ink. It may cross none in its key, and yet do so on the way to the next.
 *
 * This gives each opaque outline and fill on paper the translucent ink of any stroke of the track
 * that would look the same there. `papers` maps each IbKeyArt that is on paper to its IbPaper. */
void ib_ink_share_translucency(const IbTrackArt *art, GHashTable *papers);
