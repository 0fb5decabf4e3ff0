/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* A retouched in-between is a whole frame, so this removes the still layers from its picture by
 * difference matting. With `may_steer`, what is left becomes its cel, so that the motion passes
 * through it, provided that it resembles the key before and that key is a single cel. */
void ib_separate_retouched(IbTrackArt *art, const IbStills *stills, gboolean may_steer);
