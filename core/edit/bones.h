/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Edits to the skeleton and its poses. Bones are numbered as in the prepared scene's skeleton. */

/* Adds a chain of bones through at least two joints, given in the rest pose. In other poses it
 * moves rigidly with the nearest bone. */
void ib_edit_add_chain(IbEdit *edit, const IbPoint *joints, guint n);

/* Takes the bone's chain out of every pose. The last chain stays if the track needs bones, as one
 * with a `rest` or with no key layers does. */
void ib_edit_remove_chain(IbEdit *edit, guint bone);

/* Sets the pose at the edit's time. Art keeps the pose that it was drawn in, so the first key's
 * goes off the timeline, as the track's `rest`. On a later key with art, the pose goes into a new
 * key after it. Returns FALSE if there is no room for that. A pinned joint that has not moved since
 * the previous key is pinned in that key too. */
gboolean ib_edit_pose(IbEdit *edit, const IbBone *bones);

/* Removes the keys that are only poses, and goes to the rest pose. */
void ib_edit_clear_poses(IbEdit *edit);

/* The joints at a bone's two ends. A bone is identified in the scene by its head. */
IbJointIndex ib_bone_head(const IbSkeleton *skeleton, guint bone);
IbJointIndex ib_bone_tail(const IbSkeleton *skeleton, guint bone);

/* Whether a joint is pinned in the gap that a time lies in. */
gboolean ib_scene_is_pinned(const IbScene *scene, double time, IbJointIndex joint);
void ib_scene_set_pin(IbScene *scene, double time, IbJointIndex joint, gboolean is_pinned);

float ib_scene_depth(const IbScene *scene, IbJointIndex bone);
void ib_scene_set_depth(IbScene *scene, IbJointIndex bone, float depth);
