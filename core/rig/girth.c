/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/girth.h"

#include "core/geom/quantile.h"

/* Bones are scaled alike if this share of them lies within the spread that is measured, and the
 * scale is this many times that spread. Both are logarithms. */
#define MOST_BONES 0.8f
#define CLEARLY 3

/* The logarithm of the factor within which bones have kept their lengths, however they scatter. */
#define KEPT 0.1f

/* Moving the start of a chain by the length of its first bone costs as much as this many radians.
 * Posing turns joints, and leaves those where they are. */
#define START_COST 10

/* A figure has turned round if that costs under this share of swinging there, and if swinging would
 * cost this many radians at some joint. */
#define MIRROR_SHARE 0.35f
#define IMPLAUSIBLE 2.1f

float ib_pose_scale(const IbSkeleton *skeleton, const IbBone *from, const IbBone *to) {
  guint n = skeleton->n;
  g_autofree float *logs = g_new(float, n);
  for (guint i = 0; i < n; i++)
    logs[i] = logf(ib_bone_length(&to[i]) / ib_bone_length(&from[i]));
  float median = ib_median(logs, n);
  for (guint i = 0; i < n; i++)
    logs[i] = fabsf(logs[i] - median);
  float spread = ib_quantile(logs, n, MOST_BONES);
  if (n > 1 && fabsf(median) > CLEARLY * spread + 1e-3f)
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

/* Returns the cost in radians of going from one pose to the other, and sets that of the worst
 * joint. */
static float cost_of_posing(const IbSkeleton *skeleton, const IbLocalPose *from,
                            const IbLocalPose *to, float *worst) {
  guint root = skeleton->parents_first[0];
  float sum = *worst = 0;
  for (guint i = 0; i < skeleton->n; i++) {
    int parent = skeleton->links[i].parent;
    float turn = to[i].angle - from[i].angle -
                 (parent < 0 && i != root ? to[root].angle - from[root].angle : 0);
    /* Only a move across counts, since leaning and bending move an unjoined limb along the body. */
    float across = fabsf(start_of(skeleton, to, i).y - start_of(skeleton, from, i).y);
    float cost =
        fabsf(ib_angle_near(turn, 0)) +
        START_COST * across * from[parent < 0 ? root : (guint)parent].length / from[i].length;
    sum += cost;
    *worst = i == root ? *worst : MAX(*worst, cost);
  }
  return sum;
}

gboolean ib_pose_is_mirrored(const IbSkeleton *skeleton, const IbBone *from, const IbBone *to) {
  if (ib_skeleton_chains(skeleton) < 2)
    return FALSE;
  g_autofree IbLocalPose *first = ib_local_poses_of(skeleton, from);
  g_autofree IbLocalPose *second = ib_local_poses_of(skeleton, to);
  float worst, unused, swinging = cost_of_posing(skeleton, first, second, &worst);
  ib_local_poses_reflect(skeleton, second);
  return worst > IMPLAUSIBLE &&
         cost_of_posing(skeleton, first, second, &unused) < MIRROR_SHARE * swinging;
}
