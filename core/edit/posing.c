/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/posing.h"

/* Inverse kinematics bends at most this many bones, such as an upper arm, a forearm and a hand. */
#define LIMB_BONES 3
#define REACH_ROUNDS 200

/* The share of its length by which a straight limb's joint is bent, so that it can fold. */
#define NUDGE 0.02f

void ib_pose_turn(const IbSkeleton *skeleton, IbBone *bones, guint bone, float angle) {
  g_autofree IbLocalPose *locals = ib_local_poses_of(skeleton, bones);
  locals[bone].angle += angle;
  ib_local_poses_place(skeleton, locals, bones);
}

void ib_pose_shift(const IbSkeleton *skeleton, IbBone *bones, guint bone, IbPoint by) {
  for (guint i = 0; i < skeleton->n; i++)
    if (skeleton->links[i].figure == skeleton->links[bone].figure) {
      bones[i].head = ib_add(bones[i].head, by);
      bones[i].tail = ib_add(bones[i].tail, by);
    }
}

/* How many bones, up to this one, are in one chain with no branch. */
static guint count_limb(const IbSkeleton *skeleton, guint bone) {
  guint count = 1;
  while (count < LIMB_BONES &&
         bone + 1 - count > skeleton->first_bone[skeleton->links[bone].chain] &&
         skeleton->links[bone - count].children == 1)
    count++;
  return count;
}

static IbPoint at_length(IbPoint from, IbPoint toward, float length) {
  return ib_step(from, ib_unit(ib_sub(toward, from)), length);
}

/* Rotates the whole limb towards the target before solving, so that its joints go on bending the
 * same way. */
static void aim(IbPoint *joints, guint n, IbPoint target) {
  IbPoint span = ib_sub(joints[n], joints[0]);
  IbPoint turn = ib_polar(1, ib_angle_between(span, ib_sub(target, joints[0])));
  gboolean is_straight =
      fabsf(ib_cross(ib_unit(span), ib_unit(ib_sub(joints[1], joints[0])))) < NUDGE;
  if (n > 1 && is_straight)
    joints[1] = ib_step(joints[1], ib_perpendicular(span),
                        copysignf(NUDGE, ib_cross(ib_sub(target, joints[0]), span)));
  for (guint i = 1; i <= n; i++)
    joints[i] = ib_add(joints[0], ib_mul(ib_sub(joints[i], joints[0]), turn));
}

void ib_pose_reach(const IbSkeleton *skeleton, IbBone *bones, guint bone, IbPoint target) {
  guint n = count_limb(skeleton, bone), first = bone + 1 - n;
  IbPoint joints[LIMB_BONES + 1] = {bones[first].head};
  for (guint i = 0; i < n; i++)
    joints[i + 1] = bones[first + i].tail;
  aim(joints, n, target);
  for (int round = 0; round < REACH_ROUNDS; round++) {
    joints[n] = target;
    for (guint i = n; i-- > 1;)
      joints[i] = at_length(joints[i + 1], joints[i], ib_bone_length(&bones[first + i]));
    for (guint i = 0; i < n; i++)
      joints[i + 1] = at_length(joints[i], joints[i + 1], ib_bone_length(&bones[first + i]));
  }

  g_autofree IbLocalPose *locals = ib_local_poses_of(skeleton, bones);
  float turned = 0;
  for (guint i = 0; i < n; i++) {
    float turn =
        ib_angle_between(ib_bone_vector(&bones[first + i]), ib_sub(joints[i + 1], joints[i]));
    locals[first + i].angle += turn - turned;
    turned = turn;
  }
  for (guint i = 0; i < skeleton->n; i++)
    if (skeleton->links[i].parent == (int)bone)
      locals[i].angle -= turned;
  ib_local_poses_place(skeleton, locals, bones);
}

/* The distance between one chain and another's reflection in the vertical through the root, or
 * G_MAXFLOAT if they differ in structure. */
static float asymmetry(const IbSkeleton *skeleton, guint chain, guint other) {
  guint a = skeleton->first_bone[chain], b = skeleton->first_bone[other];
  guint n = ib_skeleton_chain_size(skeleton, chain);
  if (n != ib_skeleton_chain_size(skeleton, other) ||
      skeleton->links[a].level != skeleton->links[b].level ||
      skeleton->links[a].figure != skeleton->links[b].figure)
    return G_MAXFLOAT;
  float axis = skeleton->bones[skeleton->links[a].figure].head.x, sum = 0;
  for (guint i = 0; i < n; i++) {
    IbPoint tail = skeleton->bones[b + i].tail;
    sum += ib_distance(skeleton->bones[a + i].tail, ib_point(2 * axis - tail.x, tail.y));
  }
  return sum;
}

/* A chain on the axis, such as a spine, is its own mirror image. */
static guint find_mirror_chain(const IbSkeleton *skeleton, guint chain) {
  guint best = chain;
  for (guint other = 0; other < ib_skeleton_chains(skeleton); other++)
    if (asymmetry(skeleton, chain, other) < asymmetry(skeleton, chain, best))
      best = other;
  return best;
}

void ib_pose_mirror(const IbSkeleton *skeleton, IbBone *bones) {
  g_autofree IbLocalPose *rest = ib_local_poses_of(skeleton, skeleton->bones);
  g_autofree IbLocalPose *posed = ib_local_poses_of(skeleton, bones);
  g_autofree IbLocalPose *mirrored = ib_local_poses_of(skeleton, bones);
  for (guint i = 0; i < skeleton->n; i++) {
    guint chain = skeleton->links[i].chain;
    guint opposite =
        skeleton->first_bone[find_mirror_chain(skeleton, chain)] + i - skeleton->first_bone[chain];
    mirrored[i].angle = rest[i].angle - (posed[opposite].angle - rest[opposite].angle);
  }
  ib_local_poses_place(skeleton, mirrored, bones);
}

void ib_pose_adopt(const IbSkeleton *skeleton, IbBone *bones, const IbBone *model) {
  g_autofree IbLocalPose *locals = ib_local_poses_of(skeleton, model);
  for (guint i = 0; i < skeleton->n; i++) {
    guint root = skeleton->links[i].figure;
    if (skeleton->links[i].parent < 0)
      locals[i].offset = ib_add(model[i].head, ib_sub(bones[root].head, model[root].head));
  }
  ib_local_poses_place(skeleton, locals, bones);
}
