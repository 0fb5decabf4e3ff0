/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/posing.h"

/* Inverse kinematics bends at most this many bones, such as an upper arm, a forearm and a hand. */
#define LIMB_BONES 3
#define REACH_ROUNDS 200

/* The share of its length by which a straight limb's joint is bent, so that it can fold. */
#define NUDGE 0.02f

/* Two pairs of joints that each bend by about 10 degrees the same way show a side view. */
#define SAME_BEND 0.06f

/* A pose is symmetrical if a reflection changes it by less than this share of what swapping its
 * limbs does. */
#define SYMMETRICAL 0.15f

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

/* The mean distance between the joints of one chain and those of another, which is first reflected
 * in the vertical through the root if `reflects` is set. G_MAXFLOAT if they differ in structure. */
static float difference(const IbSkeleton *skeleton, guint chain, guint other, gboolean reflects) {
  guint a = skeleton->first_bone[chain], b = skeleton->first_bone[other];
  guint n = ib_skeleton_chain_size(skeleton, chain);
  if (n != ib_skeleton_chain_size(skeleton, other) ||
      skeleton->links[a].level != skeleton->links[b].level ||
      skeleton->links[a].figure != skeleton->links[b].figure)
    return G_MAXFLOAT;
  float axis = skeleton->bones[skeleton->links[a].figure].head.x, sum = 0;
  for (guint i = 0; i < n; i++) {
    IbPoint tail = skeleton->bones[b + i].tail;
    sum += ib_distance(skeleton->bones[a + i].tail,
                       ib_point(reflects ? 2 * axis - tail.x : tail.x, tail.y));
  }
  return sum / n;
}

/* A chain on the axis, such as a spine, is its own mirror image. */
static guint find_mirror_chain(const IbSkeleton *skeleton, guint chain) {
  guint best = chain;
  for (guint other = 0; other < ib_skeleton_chains(skeleton); other++)
    if (difference(skeleton, chain, other, TRUE) < difference(skeleton, chain, best, TRUE))
      best = other;
  return best;
}

/* The other limb of a pair, which in a side view may lie just behind this one. It is nearer than
 * the chain's first bone is long. A chain with none is its own. */
static guint find_twin(const IbSkeleton *skeleton, guint chain) {
  guint best = chain;
  float least = ib_bone_length(&skeleton->bones[skeleton->first_bone[chain]]);
  for (guint other = 0; other < ib_skeleton_chains(skeleton); other++) {
    float own =
        MIN(difference(skeleton, chain, other, TRUE), difference(skeleton, chain, other, FALSE));
    if (other != chain && own < least) {
      least = own;
      best = other;
    }
  }
  return best;
}

static void reflect_limbs(const IbSkeleton *skeleton, IbBone *bones) {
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

/* Each limb takes its twin's angles as they are. Returns how far the joints of twins bend the same
 * way, which is positive in a side view. */
static float swap_limbs(const IbSkeleton *skeleton, IbBone *bones) {
  g_autofree IbLocalPose *posed = ib_local_poses_of(skeleton, bones);
  g_autofree IbLocalPose *swapped = ib_local_poses_of(skeleton, bones);
  float agreement = 0;
  for (guint i = 0; i < skeleton->n; i++) {
    guint chain = skeleton->links[i].chain, twin = find_twin(skeleton, chain);
    if (twin == chain || find_twin(skeleton, twin) != chain)
      continue;
    guint first = skeleton->first_bone[chain], other = skeleton->first_bone[twin] + i - first;
    swapped[i].angle = posed[other].angle;
    agreement += i > first ? sinf(posed[i].angle) * sinf(posed[other].angle) : 0;
  }
  ib_local_poses_place(skeleton, swapped, bones);
  return agreement;
}

void ib_pose_swap(const IbSkeleton *skeleton, IbBone *bones) {
  swap_limbs(skeleton, bones);
}

static float distance_between(const IbSkeleton *skeleton, const IbBone *a, const IbBone *b) {
  float sum = 0;
  for (guint i = 0; i < skeleton->n; i++)
    sum += ib_distance(a[i].tail, b[i].tail);
  return sum;
}

void ib_pose_mirror(const IbSkeleton *skeleton, IbBone *bones) {
  g_autofree IbBone *swapped = g_memdup2(bones, skeleton->n * sizeof *bones);
  g_autofree IbBone *reflected = g_memdup2(bones, skeleton->n * sizeof *bones);
  float agreement = swap_limbs(skeleton, swapped);
  reflect_limbs(skeleton, reflected);
  /* A stride with straight legs is its own reflection. */
  gboolean is_stride =
      agreement > SAME_BEND ||
      (agreement > -SAME_BEND && distance_between(skeleton, bones, reflected) <
                                     SYMMETRICAL * distance_between(skeleton, bones, swapped));
  for (guint i = 0; i < skeleton->n; i++)
    bones[i] = is_stride ? swapped[i] : reflected[i];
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
