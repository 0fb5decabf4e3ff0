/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/report.h"

/* The hierarchy of the bones in a path. Each stroke of the path is a chain, and each segment is a
 * bone from its head to its tail. Bones are numbered in path order: chain by chain, anchor by
 * anchor. */

typedef struct {
  guint chain, anchor; /* of its head */
  int parent;          /* -1 for a root */
  gboolean on_shaft;   /* it is attached partway along its parent, and not at the tail */
  guint level;         /* its depth in the hierarchy; 0 for a root */
  guint figure;        /* the lowest index of the chains that are connected to it */
  guint children;
} IbBoneLink;

typedef struct {
  const IbPath *path;
  guint n;
  IbBoneLink *links;
  IbBone *bones;        /* as drawn */
  guint *parents_first; /* the bones' indices, in breadth-first order */
  guint *first_bone;    /* of each chain, and one past the last */
} IbSkeleton;

/* A bone, and half the thickness in pixels of the art along it. */
typedef struct {
  IbBone bone;
  float radius;
} IbCapsule;

/* A chain that starts near a joint or a bone of another chain becomes its child, and chains that
 * start near one another are siblings. An anchor on top of the one before it is skipped. The
 * skeleton borrows the path. Returns NULL, with an error that names the path, if a chain has no
 * bone or there are too many bones. */
IbSkeleton *ib_skeleton_new(const IbPath *path, GError **error);
void ib_skeleton_free(IbSkeleton *skeleton);

/* Joins the chains anew, but not where one of the `poses` (arrays of IbBone) parts them, so that a
 * leg does not hang from the hand that rests on its hip. */
void ib_skeleton_join(IbSkeleton *skeleton, const GPtrArray *poses);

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

static inline IbPoint ib_bone_vector(const IbBone *bone) {
  return ib_sub(bone->tail, bone->head);
}

/* Point `i` of those that are spread evenly along an array of bones, `each` to a bone. */
static inline IbPoint ib_bones_sample(const IbBone *bones, guint i, guint each) {
  return ib_lerp(bones[i / each].head, bones[i / each].tail, (i % each + 0.5f) / each);
}

static inline float ib_bone_length(const IbBone *bone) {
  return ib_distance(bone->head, bone->tail);
}

/* Whether two bones point the same way to within 75 degrees, as those of two legs do. */
static inline gboolean ib_bones_run_together(const IbBone *a, const IbBone *b) {
  return ib_dot(ib_unit(ib_bone_vector(a)), ib_unit(ib_bone_vector(b))) > 0.26f;
}

/* The length of `n` bones together. */
float ib_bones_length(const IbBone *bones, guint n);

/* The point at a distance along `n` bones that follow one another, and go straight on beyond their
 * ends. Sets `bone` to the index of the one that it is on. */
IbPoint ib_bones_point(const IbBone *bones, guint n, float distance, guint *bone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSkeleton, ib_skeleton_free)
