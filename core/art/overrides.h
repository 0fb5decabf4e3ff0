/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* Lays what the user has stated over what was read from the keys' ink: styles, forced pairs, held
 * parts, pins, and the bones' depths and weights. `lead` has any breakdowns that the art took. */
void ib_apply_overrides(IbTrackArt *art, const IbTrack *track, const IbTrack *lead);
