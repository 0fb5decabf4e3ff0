/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-list.h"

/* A bone that no pose moves by this many pixels, relative to the body, is part of the body. */
#define LEAST_MOTION 2

/* So is a collar bone or a hip bone, which is shorter than this share of the next, and
 * whose end moves by less than the second share of its length. */
#define COLLAR_LENGTH 0.62f
#define COLLAR_SWING 0.8f

/* A limb that moves by less than this many of its radii, as in an idle loop, stretches the art. */
#define STRETCH_RADII 0.75f

/* A joint is folded if it is bent by this many radians, and unfolds if the end of the next bone
 * moves by the second share of its length. */
#define FOLDED 2.3f
#define UNFOLDING 0.25f

gboolean ib_bone_descends_from(const IbSkeleton *skeleton, int bone, guint first, guint end) {
  while (bone >= 0 && ((guint)bone < first || (guint)bone >= end))
    bone = skeleton->links[bone].parent;
  return bone >= 0;
}

static guint count_branches(const IbSkeleton *skeleton, guint chain) {
  guint branches = 0;
  for (guint other = 0; other < ib_skeleton_chains(skeleton); other++)
    branches += other != chain &&
                ib_bone_descends_from(skeleton, skeleton->first_bone[other],
                                      skeleton->first_bone[chain], skeleton->first_bone[chain + 1]);
  return branches;
}

/* The mean of the distances to the chain and to its chord. An arm that is bent across the body
 * comes near to much, but is not straight as a spine is. */
static float distance_to_chain(const IbSkeleton *skeleton, const IbBone *rest, guint chain,
                               IbPoint point) {
  guint first = skeleton->first_bone[chain], end = skeleton->first_bone[chain + 1];
  float least = G_MAXFLOAT;
  for (guint b = first; b < end; b++)
    least = MIN(least, ib_segment_distance(point, rest[b].head, rest[b].tail));
  return (least + ib_segment_distance(point, rest[first].head, rest[end - 1].tail)) / 2;
}

/* This is least for a chain that the others start near, and on both sides of. */
static float distance_from_starts(const IbSkeleton *skeleton, const IbBone *rest, guint chain) {
  float sum = 0, share = 1.0f / MAX(ib_skeleton_chains(skeleton) - 1, 1);
  IbPoint centre = ib_point(0, 0);
  for (guint other = 0; other < ib_skeleton_chains(skeleton); other++) {
    IbPoint start = rest[skeleton->first_bone[other]].head;
    sum += share * distance_to_chain(skeleton, rest, chain, start);
    centre = ib_step(centre, start, other == chain ? 0 : share);
  }
  return sum + distance_to_chain(skeleton, rest, chain, centre);
}

guint ib_find_trunk(const IbSkeleton *skeleton, const IbBone *rest, const IbBoneFit *fits) {
  guint trunk = 0;
  int most = -1;
  float least = G_MAXFLOAT;
  for (guint chain = 0; chain < ib_skeleton_chains(skeleton); chain++) {
    guint first = skeleton->first_bone[chain], end = skeleton->first_bone[chain + 1];
    while (first < end && !fits[first].moves)
      first++;
    if (first == end)
      continue;
    /* A forearm that lies on the body seems as thick as that, so a chain is judged by its start. */
    int branches = (int)count_branches(skeleton, chain);
    float cost = distance_from_starts(skeleton, rest, chain) - fits[first].radius / 2;
    if (branches < most || (branches == most && cost >= least))
      continue;
    most = branches;
    least = cost;
    trunk = first;
    for (guint b = first; b < end; b++)
      trunk = fits[b].moves && fits[b].radius > fits[trunk].radius ? b : trunk;
  }
  return trunk;
}

static float most_motion(const IbBinder *binder, guint bone, guint other) {
  float most = 0;
  for (guint i = 0; i < binder->skins->len; i++)
    most = MAX(most, ib_skin_bend(binder->skins->pdata[i], bone, other));
  return most;
}

/* Moves the limb's start past the bones that stay on the body, of which `base` is one. Sets whether
 * it moves. */
static void trim_limb(const IbBinder *binder, const IbBoneFit *fits, guint base, IbLimb *limb) {
  const IbBone *rest = binder->rest;
  float length = ib_bone_length(&rest[limb->first]);
  if (limb->first + 2 < limb->end &&
      length < COLLAR_LENGTH * ib_bone_length(&rest[limb->first + 1]) &&
      most_motion(binder, limb->first, base) < COLLAR_SWING * length)
    limb->first++;
  guint first = limb->first;
  while (first < limb->end &&
         !(fits[first].moves && most_motion(binder, first, base) > LEAST_MOTION))
    first++;
  for (guint b = first; b < limb->end; b++)
    limb->moves |= most_motion(binder, b, base) > STRETCH_RADII * fits[b].radius;
  limb->first = limb->moves ? first : limb->first;
}

/* The limbs that lie in front come first: those that hang from higher up, as a hand covers a thigh,
 * and then the later in the path. */
static int compare_limbs(gconstpointer a, gconstpointer b) {
  const IbLimb *first = a, *second = b;
  if (first->depth != second->depth)
    return first->depth > second->depth ? -1 : 1;
  if (first->height != second->height)
    return second->height - first->height;
  return (int)second->first - (int)first->first;
}

/* A forearm that is drawn folded over its upper arm, and that a pose unfolds, is a limb of its own.
 */
static void append_limb(const IbBinder *binder, IbLimb limb, GArray *limbs) {
  const IbBone *rest = binder->rest;
  for (guint b = limb.first + 1; limb.moves && b < limb.end; b++) {
    float bend = ib_angle_between(ib_bone_vector(&rest[b - 1]), ib_bone_vector(&rest[b]));
    if (fabsf(bend) < FOLDED ||
        most_motion(binder, b, b - 1) < UNFOLDING * ib_bone_length(&rest[b]))
      continue;
    IbLimb upper = limb;
    upper.end = limb.first = b;
    g_array_append_val(limbs, upper);
  }
  g_array_append_val(limbs, limb);
}

GArray *ib_list_limbs(const IbBinder *binder, const IbBoneFit *fits) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  guint trunk = ib_find_trunk(skeleton, binder->rest, fits);
  GArray *limbs = g_array_new(FALSE, FALSE, sizeof(IbLimb));
  gboolean any_moves = FALSE;
  for (guint chain = 0; chain < ib_skeleton_chains(skeleton); chain++) {
    IbLimb limb = {.first = skeleton->first_bone[chain], .end = skeleton->first_bone[chain + 1]};
    if (ib_bone_descends_from(skeleton, trunk, limb.first, limb.end))
      continue;
    int parent = skeleton->links[limb.first].parent;
    float rise = binder->rest[trunk].head.y - binder->rest[limb.first].head.y;
    limb.height = (int)lroundf(CLAMP(rise / ib_bone_length(&binder->rest[trunk]), -4, 4));
    trim_limb(binder, fits, parent < 0 ? trunk : (guint)parent, &limb);
    any_moves |= limb.moves;
    limb.depth = ib_binder_depth(binder, limb.end - 1) - ib_binder_depth(binder, trunk);
    append_limb(binder, limb, limbs);
  }
  g_array_sort(limbs, compare_limbs);
  return g_array_set_size(limbs, any_moves ? limbs->len : 0);
}
