/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* Applies what the user has stated, overriding what was read from the ink: styles, forced pairs,
 * held parts, pins, and the bones' depths and weights. `lead` is needed because the art may have
 * strokes from its breakdowns. */
void ib_apply_overrides(IbTrackArt *art, const IbTrack *track, const IbTrack *lead);
