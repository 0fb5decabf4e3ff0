/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/girth.h"

#include "core/geom/quantile.h"

/* Bones are scaled alike if this share of them lies within the spread that is measured, and the
 * scale is this many times that spread. Both are logarithms. */
#define MOST_BONES 0.8f
#define CLEARLY 3

/* The logarithm of the factor within which bones have kept their lengths, however they scatter. */
#define KEPT 0.1f

/* A chain starts wholly to one side of its parent at this share of that bone's length, and a joint
 * is wholly bent one way at this many radians. A start is the stronger evidence, by this factor. */
#define ASIDE 0.15f
#define BENT 1.0f
#define START_WEIGHT 1.5f

/* A figure has turned round if this share of the evidence is for that, and if some joint would
 * otherwise have to bend this many radians, through straight. */
#define MIRROR_SHARE 0.75f
#define IMPLAUSIBLE 2.1f

/* Joints coincide within this share of the first root's length. */
#define EXACT 0.02f

/* How far apart the chains start, across the first root. */
static float width_of(const IbSkeleton *skeleton, const IbBone *bones) {
  const IbBone *root = &bones[skeleton->parents_first[0]];
  float low = 0, high = 0;
  for (guint chain = 0; chain < ib_skeleton_chains(skeleton); chain++) {
    float across = ib_cross(ib_unit(ib_bone_vector(root)),
                            ib_sub(bones[skeleton->first_bone[chain]].head, root->head));
    low = MIN(low, across);
    high = MAX(high, across);
  }
  return high - low;
}

/* A standing figure that is squashed has all its bones shorter, but is as wide as before. */
static gboolean keeps_its_width(const IbSkeleton *skeleton, const IbBone *from, const IbBone *to,
                                float log_scale) {
  float width = width_of(skeleton, from);
  return width > ASIDE * ib_bone_length(&from[skeleton->parents_first[0]]) &&
         logf(MAX(width_of(skeleton, to) / width, 1e-3f)) / log_scale < 0.5f;
}

float ib_pose_scale(const IbSkeleton *skeleton, const IbBone *from, const IbBone *to) {
  guint n = skeleton->n;
  g_autofree float *logs = g_new(float, n);
  for (guint i = 0; i < n; i++)
    logs[i] = logf(ib_bone_length(&to[i]) / ib_bone_length(&from[i]));
  float median = ib_median(logs, n);
  for (guint i = 0; i < n; i++)
    logs[i] = fabsf(logs[i] - median);
  float spread = ib_quantile(logs, n, MOST_BONES);
  if (n > 1 && fabsf(median) > CLEARLY * spread + 1e-3f &&
      !keeps_its_width(skeleton, from, to, median))
    return expf(median);
  return fabsf(median) < KEPT ? 1 : 0;
}

void ib_local_poses_reflect(const IbSkeleton *skeleton, IbLocalPose *locals) {
  float axis = locals[skeleton->parents_first[0]].offset.x;
  for (guint i = 0; i < skeleton->n; i++) {
    IbLocalPose *local = &locals[i];
    gboolean is_root = skeleton->links[i].parent < 0;
    local->angle = (is_root ? G_PI : 0) - local->angle;
    local->offset = is_root ? ib_point(2 * axis - local->offset.x, local->offset.y)
                            : ib_point(local->offset.x, -local->offset.y);
  }
}

/* Where a chain starts, in the axes of its parent or else of the first root, and in the lengths of
 * that bone. */
static IbPoint start_of(const IbSkeleton *skeleton, const IbLocalPose *locals, guint bone) {
  int parent = skeleton->links[bone].parent;
  const IbLocalPose *root = &locals[skeleton->parents_first[0]];
  if (parent >= 0)
    return ib_scale(locals[bone].offset, 1 / locals[parent].length);
  return ib_div(ib_sub(locals[bone].offset, root->offset), ib_polar(root->length, root->angle));
}

/* Which way a bone shows the figure to face, from -1 to 1. A limb can swing either way at its first
 * joint, but cannot start on the other side of the body. A knee, an ankle or an elbow mostly bends
 * one way. */
static float handedness(const IbSkeleton *skeleton, const IbLocalPose *locals, guint bone) {
  gboolean starts_chain = bone == skeleton->first_bone[skeleton->links[bone].chain];
  float value = starts_chain ? start_of(skeleton, locals, bone).y / ASIDE
                             : ib_angle_near(locals[bone].angle, 0) / BENT;
  return CLAMP(value, -1, 1);
}

/* Whether two bones end at the same place beside the first root, where `side` is -1 to
 * compare the first one's mirror image. */
static gboolean coincide(const IbSkeleton *skeleton, const IbBone *from, guint a, const IbBone *to,
                         guint b, float side) {
  guint root = skeleton->parents_first[0];
  IbPoint tail = ib_scale(ib_sub(from[a].tail, from[root].head),
                          ib_bone_length(&to[root]) / ib_bone_length(&from[root]));
  return ib_distance(ib_point(side * tail.x, tail.y), ib_sub(to[b].tail, to[root].head)) <
         EXACT * ib_bone_length(&to[root]);
}

/* Whether the second pose is just the first flipped. The other half of a stride is such an image
 * too, but has a limb wherever the first half had one, and does not count. */
static gboolean is_flipped_copy(const IbSkeleton *skeleton, const IbBone *from, const IbBone *to) {
  gboolean is_new = FALSE;
  for (guint b = 0; b < skeleton->n; b++) {
    if (!coincide(skeleton, from, b, to, b, -1))
      return FALSE;
    gboolean was_there = FALSE;
    for (guint a = 0; a < skeleton->n; a++)
      was_there |= coincide(skeleton, from, a, to, b, 1);
    is_new |= !was_there;
  }
  return is_new;
}

/* The figure has turned round if the joints that show which way it faces have changed sides, and
 * one of them could not have moved there. A limb may swing any distance at its first joint, so that
 * counts only if everything has landed just on its mirror image, which is no accident. */
gboolean ib_pose_is_mirrored(const IbSkeleton *skeleton, const IbBone *from, const IbBone *to) {
  if (ib_skeleton_chains(skeleton) < 2)
    return FALSE;
  g_autofree IbLocalPose *first = ib_local_poses_of(skeleton, from);
  g_autofree IbLocalPose *second = ib_local_poses_of(skeleton, to);
  gboolean counts_swings = is_flipped_copy(skeleton, from, to), is_implausible = FALSE;
  float evidence = 0, mirrored = 0;
  for (guint i = 0; i < skeleton->n; i++) {
    gboolean starts_chain = i == skeleton->first_bone[skeleton->links[i].chain];
    float agreement = handedness(skeleton, first, i) * handedness(skeleton, second, i);
    float weight = starts_chain ? START_WEIGHT : 1;
    evidence += weight * fabsf(agreement);
    mirrored += weight * MAX(-agreement, 0);
    float turn =
        counts_swings ? ib_angle_between(ib_bone_vector(&from[i]), ib_bone_vector(&to[i])) : 0;
    float bend =
        starts_chain ? 0 : ib_angle_near(first[i].angle, 0) - ib_angle_near(second[i].angle, 0);
    is_implausible |=
        (starts_chain && agreement < -0.25f) || MAX(fabsf(turn), fabsf(bend)) > IMPLAUSIBLE;
  }
  return is_implausible && mirrored + counts_swings > MIRROR_SHARE * evidence;
}
