/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Edits to the skeleton and its poses. Bones are numbered as in the take's skeleton. */

/* Adds a chain through at least two joints, given in the rest pose. In other poses it goes where
 * the nearest bone takes it. */
void ib_edit_add_chain(IbEdit *edit, const IbPoint *joints, guint n);

/* Takes the bone's chain out of every pose. */
void ib_edit_remove_chain(IbEdit *edit, guint bone);

/* Sets the pose at this time. A key with art keeps the pose that it was drawn in, so there the pose
 * goes into a new key after it. FALSE if there is no room for that. A pinned joint that is where it
 * was in the key before is pinned there too. */
gboolean ib_edit_pose(IbEdit *edit, const IbBone *bones);

/* Removes the keys that are only poses, and goes to the rest pose. */
void ib_edit_clear_poses(IbEdit *edit);

/* The joints at a bone's two ends, which also name it. */
IbJointIndex ib_bone_head(const IbSkeleton *skeleton, guint bone);
IbJointIndex ib_bone_tail(const IbSkeleton *skeleton, guint bone);

/* Whether a joint is pinned in the gap that a time lies in. */
gboolean ib_scene_is_pinned(const IbScene *scene, double time, IbJointIndex joint);
void ib_scene_set_pin(IbScene *scene, double time, IbJointIndex joint, gboolean is_pinned);

float ib_scene_depth(const IbScene *scene, IbJointIndex bone);
void ib_scene_set_depth(IbScene *scene, IbJointIndex bone, float depth);
