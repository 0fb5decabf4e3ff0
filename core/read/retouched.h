/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/read/classify/classification.h"

/* In-betweens of an earlier run that the user has changed. They are keys, but the image must read
 * as it did before they were there. */
typedef struct IbRetouched IbRetouched;

/* Takes them and their paths out of the cast, for while the rest is guessed. */
IbRetouched *ib_retouched_set_aside(IbClassification *classes);

/* Puts them back, each after the key that it follows. Frees `retouched`. */
void ib_retouched_put_back(IbRetouched *retouched, IbClassification *classes);

/* Shares the time, frames and easing of each gap among the pieces that they cut it into.
 * Warns of one that is in no gap. */
void ib_retouched_keep_timing(IbTrackArt *art, IbWarnings *warnings);
