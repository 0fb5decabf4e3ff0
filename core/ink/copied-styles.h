/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* For a key that is a copy of `model`, or the other way round. Gives each stroke the style and
 * pressure of its original, or of the most similar stroke if it is new, and stacks the paths as the
 * model's are. Returns whether the two keys have identical strokes. The model must have at least
 * one. */
gboolean ib_ink_copy_styles(IbKeyArt *key, const IbKeyArt *model);

/* For a key that has the strokes of all the model's parts in one path. Gives each stroke that has
 * no part the part of its original in the model. */
void ib_ink_copy_parts(IbKeyArt *key, const IbKeyArt *model);
