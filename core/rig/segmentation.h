/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bone-fit.h"

/* A piece of art, shared out among the bones that lie in it. All is borrowed. */
typedef struct {
  IbMesh *mesh;
  const IbSkeleton *skeleton;
  const IbBone *rest;    /* the pose that it was drawn in */
  const IbBoneFit *fits; /* of each bone */
  const guint *owners;   /* of each patch, as ib_segment_by_bones() gives them */
} IbSegmentation;

/* For each patch of the mesh, the bone that it belongs to: the nearest by a way that does not leave
 * the art. A way may start in the air, as inside line art, but one that leaves art for the air
 * counts only when there is no other. At least one bone must move the piece. */
guint *ib_segment_by_bones(const IbMesh *mesh, const IbBone *bones, const IbBoneFit *fits, guint n);
