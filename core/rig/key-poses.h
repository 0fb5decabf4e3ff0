/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"
#include "core/motion/detour.h"
#include "core/motion/span.h"
#include "core/rig/pins.h"

/* The poses of a track's keys, each matched to one skeleton. poses.c interpolates between them. */

/* A key that has bones. */
typedef struct IbKeyPose {
  IbSpan span; /* to the next pose, or of no length for the last */
  const IbKeyArt *key;
  IbSkeleton *drawn;
  guint *chains;                 /* for each chain of the skeleton, the one of `drawn` */
  IbBone *bones;                 /* in the skeleton's order */
  const struct IbKeyPose *known; /* the neighbour that it was matched to */
  float girth;
  IbLocalPose *locals;
  IbLocalPose *arrival; /* the next pose, reflected if that has turned round; NULL for the last */
  IbLocalPose *speeds;  /* a millisecond; NULL without `spline` */
  GArray *pins;         /* IbPin */
  IbDetour detour;
} IbKeyPose;

/* It borrows the art. */
typedef struct {
  const IbTrackArt *art;
  const IbSkeleton *skeleton;
  GPtrArray *list;
  IbKeyPose *rest; /* the pose of the skeleton, which is in the list unless it is on no frame */
} IbPoses;

/* Returns new poses, in which `arrival`, `speeds` and `detour` are not set yet. Fails if a pose
 * does not fit the skeleton. */
IbPoses *ib_key_poses_read(const IbTrackArt *art, GError **error);
void ib_poses_free(IbPoses *poses);

/* The skeleton's bone that starts at a joint of any key's path, or -1. */
int ib_poses_find_bone(const IbPoses *poses, IbJoint joint);

/* The same for a joint of the first pose, as the document names it. */
int ib_poses_find_named_bone(const IbPoses *poses, IbJointIndex joint);

static inline IbKeyPose *ib_key_pose_at(const IbPoses *poses, guint index) {
  return poses->list->pdata[index];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPoses, ib_poses_free)
