/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/tears.h"

#include "core/geom/mesh-cut.h"

/* Art tears where it would stretch by more than this many radii of the thinner limb, */
#define TEAR_STRETCH 1

/* but never within this many of the joint between the two bones. */
#define TEAR_JOINT_RADII 2

typedef struct {
  const IbSegmentation *piece;
  const GPtrArray *skins;
} TearTest;

static gboolean should_tear(guint first, guint second, gpointer data) {
  const TearTest *test = data;
  const IbSegmentation *piece = test->piece;
  guint a = piece->owners[first], b = piece->owners[second];
  if (a == b)
    return FALSE;
  IbPoint point = ib_lerp(ib_mesh_patch(piece->mesh, first)->centre,
                          ib_mesh_patch(piece->mesh, second)->centre, 0.5f);
  float radius = MAX(MIN(piece->fits[a].radius, piece->fits[b].radius), 2 * piece->mesh->square);
  if (ib_skeleton_are_joined(piece->skeleton, a, b) &&
      ib_distance(point, ib_bones_joint(piece->rest, a, b)) < TEAR_JOINT_RADII * radius)
    return FALSE;

  for (guint i = 0; i < test->skins->len; i++) {
    const IbSkin *skin = test->skins->pdata[i];
    if (ib_distance(ib_skin_point_by(skin, a, point), ib_skin_point_by(skin, b, point)) >
        TEAR_STRETCH * radius)
      return TRUE;
  }
  return FALSE;
}

void ib_tear(const IbSegmentation *piece, const GPtrArray *skins) {
  ib_mesh_cut(piece->mesh, should_tear, &(TearTest){piece, skins});
}
