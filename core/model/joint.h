/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* What the user can set on a skeleton, besides its poses. */

/* An anchor of a `bones` path. It also names the bone that runs from there to the next anchor. */
typedef struct {
  const IbPath *path;
  guint stroke, anchor;
} IbJoint;

typedef struct {
  IbJoint bone;
  float depth; /* greater is in front; a bone with none given has 0 */
} IbBoneDepth;

/* A dab of painted skinning weight. Its position is on the canvas in the rest pose, so it does not
 * depend on the mesh. */
typedef struct {
  IbJoint bone;
  IbPoint centre;
  float radius; /* pixels, over 0 */
  float weight; /* the bone's share there, 0 to 1 */
} IbWeightDab;
