/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/local-pose.h"

/* A pose's girth is the factor by which the figure is scaled as a whole, and is negative if it has
 * turned round. It is not stated, and these infer it. Poses are in the skeleton's order. */

/* The factor by which all the bones are scaled from one pose to the other, or 1 if they have kept
 * their lengths. It is 0 if they are not scaled alike, as when one limb is stretched. */
float ib_pose_scale(const IbSkeleton *skeleton, const IbBone *from, const IbBone *to);

/* Whether the second pose is so like the mirror image of the first that the figure has turned
 * round. It has not if its joints could as well have swung there, as those of a tail or a stride
 * can. */
gboolean ib_pose_is_mirrored(const IbSkeleton *skeleton, const IbBone *from, const IbBone *to);

/* Reflects a pose in the upright line through its first root. */
void ib_local_poses_reflect(const IbSkeleton *skeleton, IbLocalPose *locals);
