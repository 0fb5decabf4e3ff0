/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"
#include "core/model/track-art.h"

/* For keys (IbKeyArt) with the same pixels, none of whose strokes match that ink. If it is one
 * colour, there is about as much as they would make, and in each key some have moved well off it,
 * then it was made from them before they moved. Gives them its style, and returns whether it did.
 */
gboolean ib_ink_read_left_behind(const GPtrArray *keys, const IbPaper *paper, IbRect canvas);
