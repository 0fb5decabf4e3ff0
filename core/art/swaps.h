/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/model/track-art.h"

/* Gives each key that lists its pieces (IbKey) just those, in that order, as a substitution of the
 * art that it would otherwise show. The poses after it show them too. ib_find_figure() must have
 * run, and any rest pose must still be among the art's keys. */
void ib_apply_swaps(IbTrackArt *art, const IbScene *scene, const IbTrack *track);
