/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/key-poses.h"

/* A skeleton through time: the keys' poses, and all between. */

/* The skeleton is that of the first art. Fails if another pose does not fit it. */
IbPoses *ib_poses_new(const IbTrackArt *art, GError **error);

const IbSkeleton *ib_poses_skeleton(const IbPoses *poses);

/* The pins (IbPin, borrowed) that hold through a gap; NULL before the first pose or after the last.
 */
const GArray *ib_poses_pins(const IbPoses *poses, guint gap);

/* The bones at a time in milliseconds. Keys with no bones are passed through. */
IbBone *ib_poses_at(const IbPoses *poses, double time);

/* The girth (girth.h) at that time. A figure that turns round does so halfway, with a cut. */
float ib_poses_girth_at(const IbPoses *poses, double time);

/* The bones and the girth at a key, which may be the art's rest pose. */
IbBone *ib_poses_of_key(const IbPoses *poses, const IbKeyArt *key, float *girth);
