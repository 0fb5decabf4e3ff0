/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/tears.h"

#include "core/geom/mesh-cut.h"

/* Art tears where it would stretch by more than this many radii of the thinner limb, */
#define MOST_STRETCH 1

/* but never within this many of the joint between the two bones. */
#define JOINT_RADII 2

typedef struct {
  const IbMesh *mesh;
  const IbSkeleton *skeleton;
  const IbBone *rest;
  const IbGirth *girths;
  const guint *owners;
  const GPtrArray *skins;
} Judge;

static gboolean tears(guint first, guint second, gpointer data) {
  const Judge *judge = data;
  guint a = judge->owners[first], b = judge->owners[second];
  if (a == b)
    return FALSE;
  IbPoint point = ib_lerp(ib_mesh_patch(judge->mesh, first)->centre,
                          ib_mesh_patch(judge->mesh, second)->centre, 0.5f);
  float radius =
      MAX(MIN(judge->girths[a].radius, judge->girths[b].radius), 2 * judge->mesh->square);
  if (ib_skeleton_are_joined(judge->skeleton, a, b) &&
      ib_distance(point, ib_bones_joint(judge->rest, a, b)) < JOINT_RADII * radius)
    return FALSE;

  for (guint i = 0; i < judge->skins->len; i++) {
    const IbSkin *skin = judge->skins->pdata[i];
    if (ib_distance(ib_skin_point_by(skin, a, point), ib_skin_point_by(skin, b, point)) >
        MOST_STRETCH * radius)
      return TRUE;
  }
  return FALSE;
}

void ib_tear(IbMesh *mesh, const IbSkeleton *skeleton, const IbBone *rest, const IbGirth *girths,
             const guint *owners, const GPtrArray *skins) {
  ib_mesh_cut(mesh, tears, &(Judge){mesh, skeleton, rest, girths, owners, skins});
}
