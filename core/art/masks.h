/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* If the track's keys are one picture under different masks, or are all adjustment layers, it is
 * the mask that moves, as a spotlight or a wipe does. This then makes each key's picture its mask,
 * to be matched like any paint, and sets `moves_masks`. The masks of a wipe are not
 * matched, and set `wiped`. ib_find_figure() must have run. */
void ib_find_moving_masks(IbTrackArt *art);
