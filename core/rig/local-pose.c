/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/local-pose.h"

IbLocalPose *ib_local_poses_of(const IbSkeleton *skeleton, const IbBone *bones) {
  IbLocalPose *locals = g_new(IbLocalPose, skeleton->n);
  for (guint i = 0; i < skeleton->n; i++) {
    int parent = skeleton->links[i].parent;
    IbPoint axis = parent < 0 ? ib_point(1, 0) : ib_unit(ib_bone_vector(&bones[parent]));
    IbPoint offset = parent < 0 ? bones[i].head : ib_sub(bones[i].head, bones[parent].tail);
    locals[i] = (IbLocalPose){ib_angle_between(axis, ib_bone_vector(&bones[i])),
                              ib_bone_length(&bones[i]), ib_div(offset, axis)};
  }
  return locals;
}

/* The least length in pixels, so that an easing that overshoots cannot reverse a short bone. */
#define MIN_LENGTH 0.1f

void ib_local_poses_place(const IbSkeleton *skeleton, const IbLocalPose *locals, IbBone *bones) {
  g_autofree float *angles = g_new0(float, skeleton->n);
  for (guint k = 0; k < skeleton->n; k++) {
    guint i = skeleton->parents_first[k];
    int parent = skeleton->links[i].parent;
    IbPoint head = parent < 0 ? locals[i].offset
                              : ib_add(bones[parent].tail,
                                       ib_mul(locals[i].offset, ib_polar(1, angles[parent])));
    angles[i] = (parent < 0 ? 0 : angles[parent]) + locals[i].angle;
    bones[i] = (IbBone){head, ib_add(head, ib_polar(MAX(locals[i].length, MIN_LENGTH), angles[i])),
                        parent};
  }
}
