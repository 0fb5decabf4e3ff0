/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Groups the key layers into tracks, and numbers their keys. Each family starts as a set of its
 * own, and sets that must play in turn are merged (union-find). A track with fewer layers than the
 * lead is spread from the lead's first key to its last. A series whose layers are all hidden, or
 * all identical, is not animated when the image has another series. */
void ib_tracks_find(IbClassification *classes, IbKeyChoice keys, IbWarnings *warnings);
