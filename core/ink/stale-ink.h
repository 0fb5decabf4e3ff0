/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"
#include "core/model/track-art.h"

/* Recovers a style from ink that was painted before its paths were moved. `keys` (IbKeyArt) have
 * identical pixels, which match the strokes of none of them. The ink is accepted if it is one
 * colour, its amount suits some key's length or area, and every key has strokes well away from it.
 * Then all strokes get its style, and the result is TRUE. */
gboolean ib_ink_read_left_behind(const GPtrArray *keys, const IbPaper *paper, IbRect canvas);
