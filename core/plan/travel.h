/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/poses.h"

/* How a track's own keys move it as a whole: where its centre is, for the tracks that it carries,
 * and how far it has got if each lap starts where the last ended. Nothing is matched for this. */
typedef struct IbTravel IbTravel;

/* It borrows both. `poses` is NULL unless the track is posed. */
IbTravel *ib_travel_new(const IbTrackArt *art, const IbPoses *poses);
void ib_travel_free(IbTravel *travel);

/* The centroid of its art, or the head of its root bone, at a time among its keys. */
IbPoint ib_travel_centre(const IbTravel *travel, double time);

/* The shift that an advancing track needs, which is its stride for each lap that it has finished.
 * The stride is from its first key to its last. If a pinned foot slides through a gap, as in a walk
 * that is drawn on the spot, the figure is shifted by as much the other way (root motion). */
IbPoint ib_travel_advance(const IbTravel *travel, IbTrackTime time);
