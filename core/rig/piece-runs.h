/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bone-fit.h"

/* The sets of bones that a piece might follow, and how well each accounts for its shape. Bones are
 * given as `capsules`, one for each of the skeleton. */

/* A set of bones. Those of one chain follow one another. */
typedef struct {
  GArray *bones; /* guint */
  /* How far the piece lies from them: the mean, over its points, of a Cauchy loss of the distance
   * to the nearest capsule's bone, in its radii. It is about 0.1 for a piece that fills them. */
  float spread;
} IbBoneSet;

/* A piece as points, which are spread evenly over its art. */
typedef struct {
  GArray *points; /* IbPoint; never empty */
  float area;     /* in square pixels */
} IbPieceShape;

IbPieceShape ib_piece_shape_measure(const IbMesh *mesh);
void ib_piece_shape_clear(IbPieceShape *shape);

/* A new set with the bones of `base`, which may be NULL, and those from `first` to `last`. */
IbBoneSet ib_bone_set_new(const IbPieceShape *shape, const IbCapsule *capsules,
                          const IbBoneSet *base, guint first, guint last);
void ib_bone_set_clear(IbBoneSet *set);

/* The bone of the set that is nearest to a point. */
guint ib_bone_set_nearest(const IbBoneSet *set, const IbCapsule *capsules, IbPoint point);

/* Appends the runs (IbBoneSet) of bones near the piece, each along one chain. There is at least
 * one, and their number does not grow with the skeleton. */
void ib_list_runs(const IbPieceShape *shape, const IbSkeleton *skeleton, const IbCapsule *capsules,
                  GArray *runs);
