/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/local-pose.h"

/* Changes to a pose: `bones` has one for each of the skeleton's. No bone changes its length. */

/* Turns a bone about its head, with all that hangs on it. */
void ib_pose_turn(const IbSkeleton *skeleton, IbBone *bones, guint bone, float angle);

/* Moves the whole figure that the bone is in. */
void ib_pose_shift(const IbSkeleton *skeleton, IbBone *bones, guint bone, IbPoint by);

/* Bends the limb that ends with `bone`, so that its tail comes as near to `target` as it can
 * (FABRIK: Aristidou and Lasenby 2011). Bones beyond it keep their directions. */
void ib_pose_reach(const IbSkeleton *skeleton, IbBone *bones, guint bone, IbPoint target);

/* Gives each limb its twin's bend from the rest pose, reflected. The figure stays where it is. */
void ib_pose_mirror(const IbSkeleton *skeleton, IbBone *bones);

/* Takes the angles and lengths of another pose, and stays where it is. */
void ib_pose_adopt(const IbSkeleton *skeleton, IbBone *bones, const IbBone *model);
