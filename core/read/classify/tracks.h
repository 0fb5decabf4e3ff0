/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Groups the key layers into tracks, and numbers their keys. Each family starts as a set of its
 * own, and sets that must play in turn are merged (union-find). A series whose layers are all
 * hidden, or all identical, is not animated when the image has another series. */
void ib_tracks_find(IbClassification *classes, IbKeyChoice keys, IbWarnings *warnings);

/* Adds the stated tracks whose keys are layers, and numbers the keys again. */
void ib_tracks_add_stated(IbClassification *classes);
