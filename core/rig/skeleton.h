/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/report.h"

/* How the bones of a path hang together. Bones are in path order: chain by chain, anchor by anchor.
 */

typedef struct {
  guint chain, anchor; /* of its head */
  int parent;          /* -1 for a root */
  gboolean on_shaft;   /* it hangs between its parent's joints */
  guint level;         /* how many bones lie between it and its root */
  guint figure;        /* the first root of all that is joined to it */
  guint children;
} IbBoneLink;

typedef struct {
  const IbPath *path;
  guint n;
  IbBoneLink *links;
  IbBone *bones;        /* as drawn */
  guint *parents_first; /* the bones' numbers */
  guint *first_bone;    /* of each chain, and one past the last */
} IbSkeleton;

/* A chain that starts near a joint or a bone of another hangs on it, and chains that start near
 * one another are siblings. An anchor on top of the one before it is passed over. Fails, naming
 * the path, if a chain has no bone. */
IbSkeleton *ib_skeleton_new(const IbPath *path, GError **error);
void ib_skeleton_free(IbSkeleton *skeleton);

static inline guint ib_skeleton_chains(const IbSkeleton *skeleton) {
  return skeleton->path->curves->len;
}

static inline guint ib_skeleton_chain_size(const IbSkeleton *skeleton, guint chain) {
  return skeleton->first_bone[chain + 1] - skeleton->first_bone[chain];
}

/* How many of the chain's bones lie before that anchor. */
guint ib_skeleton_bones_before(const IbSkeleton *skeleton, guint chain, guint anchor);

/* Whether the two meet at a joint, as parent and child or as siblings. */
gboolean ib_skeleton_are_joined(const IbSkeleton *skeleton, guint a, guint b);

/* Where two bones meet, given that they do. */
static inline IbPoint ib_bones_joint(const IbBone *bones, guint a, guint b) {
  return bones[bones[a].parent == (int)b ? a : b].head;
}

static inline IbPoint ib_bone_vector(const IbBone *bone) {
  return ib_sub(bone->tail, bone->head);
}

static inline float ib_bone_length(const IbBone *bone) {
  return ib_distance(bone->head, bone->tail);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSkeleton, ib_skeleton_free)
