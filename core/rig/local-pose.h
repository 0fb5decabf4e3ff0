/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skeleton.h"

/* One bone's pose relative to its parent, which is the form that interpolates well. A whole pose is
 * an array with one for each bone. */
typedef struct {
  float angle; /* radians from its parent's direction, or for a root from the x axis */
  float length;
  IbPoint offset; /* from its parent's tail to its head, in the parent's axes; or a root's head */
} IbLocalPose;

/* Converts bones in canvas coordinates to local poses. Free the result with g_free(). */
IbLocalPose *ib_local_poses_of(const IbSkeleton *skeleton, const IbBone *bones);

/* Forward kinematics: writes each bone's position on the canvas. */
void ib_local_poses_place(const IbSkeleton *skeleton, const IbLocalPose *locals, IbBone *bones);
