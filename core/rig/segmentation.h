/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/bone-fit.h"

/* A piece of art, divided into a region for each bone. All members are borrowed. */
typedef struct {
  const IbMesh *mesh;
  const IbSkeleton *skeleton;
  const IbBone *rest;    /* the pose that it was drawn in */
  const IbBoneFit *fits; /* of each bone */
  const guint *owners;   /* of each patch, as ib_segment_by_bones() gives them */
} IbBoneRegions;

/* Returns, for each patch of the mesh, the index of its bone; free it with g_free(). That is the
 * nearest bone by geodesic distance within the art, found by Dijkstra's algorithm with penalties
 * for crossing outlines. A path may start in the air, as it does inside line art, but one that
 * leaves the art is used only if there is no other. At least one bone must have `moves` set. */
guint *ib_segment_by_bones(const IbMesh *mesh, const IbBone *bones, const IbBoneFit *fits, guint n);
