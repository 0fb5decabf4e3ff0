/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skeleton.h"

/* One bone's part in a pose, in the terms that blend well. A pose is one for each bone. */
typedef struct {
  float angle; /* radians from its parent's direction, or for a root from the x axis */
  float length;
  IbPoint offset; /* of its head from its parent's tail, along and across that; a root's head */
} IbLocalPose;

/* The stances that put the skeleton's bones where `bones` has them. */
IbLocalPose *ib_local_poses_of(const IbSkeleton *skeleton, const IbBone *bones);

/* Forward kinematics. */
void ib_local_poses_place(const IbSkeleton *skeleton, const IbLocalPose *locals, IbBone *bones);
