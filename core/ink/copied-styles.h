/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* For a key that began as a copy of `model`, or the other way round. Gives each stroke the style
 * and pressure of the one that it was copied from, or of the most like if it is new, and stacks the
 * paths as the model's are. Returns whether the two have just the same strokes. The model must
 * have some. */
gboolean ib_ink_copy_styles(IbKeyArt *key, const IbKeyArt *model);

/* For a key whose strokes are those of all the model's parts in one path, moved. Gives each stroke
 * of no part that of the most like of the model's. */
void ib_ink_copy_parts(IbKeyArt *key, const IbKeyArt *model);
