/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"
#include "core/rig/pins.h"

/* A skeleton through time: the keys' poses, and all between. It borrows the art. */
typedef struct IbPoses IbPoses;

/* The skeleton is that of the first art. Fails if another pose does not fit it. */
IbPoses *ib_poses_new(const IbTrackArt *art, GError **error);
void ib_poses_free(IbPoses *poses);

const IbSkeleton *ib_poses_skeleton(const IbPoses *poses);

/* The skeleton's bone that starts at a joint of any key's path, or -1. */
int ib_poses_find_bone(const IbPoses *poses, IbJoint joint);

/* The same for a joint of the first pose, as the document names it. */
int ib_poses_find_named_bone(const IbPoses *poses, IbJointIndex joint);

/* The pins (IbPin, borrowed) that hold through a gap; NULL before the first pose or after the last.
 */
const GArray *ib_poses_pins(const IbPoses *poses, guint gap);

/* The bones at a time in milliseconds. Keys with no bones are passed through. */
IbBone *ib_poses_at(const IbPoses *poses, double time);

/* The girth (girth.h) at that time. A figure that turns round does so halfway, with a cut. */
float ib_poses_girth_at(const IbPoses *poses, double time);

/* The bones and the girth at a key, which may be the art's rest pose. */
IbBone *ib_poses_of_key(const IbPoses *poses, const IbKeyArt *key, float *girth);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPoses, ib_poses_free)
