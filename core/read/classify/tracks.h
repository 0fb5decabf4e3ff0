/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Sorts the key layers into tracks, and numbers their keys. Each family is a track, unless it has
 * to follow another. A track with fewer layers than the lead is spread from the first key to the
 * last. Beside another track, one that is all hidden or never changes is none. */
void ib_tracks_find(IbClassification *classes, IbKeyChoice keys, IbWarnings *warnings);
