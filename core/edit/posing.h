/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/local-pose.h"

/* Forward and inverse kinematics. Each function changes a pose in place: `bones` has one entry for
 * each of the skeleton's, in canvas pixels. Only ib_pose_adopt() changes their lengths. */

/* Rotates a bone and its descendants about its head, by an angle in radians. */
void ib_pose_turn(const IbSkeleton *skeleton, IbBone *bones, guint bone, float angle);

/* Moves the whole figure that the bone is in. */
void ib_pose_shift(const IbSkeleton *skeleton, IbBone *bones, guint bone, IbPoint by);

/* Bends the limb that ends with `bone`, so that its tail comes as near to `target` as it can
 * (FABRIK: Aristidou and Lasenby 2011). Bones beyond it keep their directions. */
void ib_pose_reach(const IbSkeleton *skeleton, IbBone *bones, guint bone, IbPoint target);

/* Mirrors the pose: each limb takes the opposite limb's bend from the rest pose, reflected. In a
 * stride, which is seen from the side, the limbs of each pair change places instead. The figure
 * stays where it is. */
void ib_pose_mirror(const IbSkeleton *skeleton, IbBone *bones);

/* Always has the limbs of each pair change places. */
void ib_pose_swap(const IbSkeleton *skeleton, IbBone *bones);

/* Copies the angles and lengths of `model`, but leaves the figure where it is. */
void ib_pose_adopt(const IbSkeleton *skeleton, IbBone *bones, const IbBone *model);
