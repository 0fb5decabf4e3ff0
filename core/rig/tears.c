/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/tears.h"

#include "core/geom/mesh-cut.h"

/* Art tears where it would stretch by more than this many radii of the thinner limb, */
#define MOST_STRETCH 1

/* but never within this many of the joint between the two bones. */
#define JOINT_RADII 2

typedef struct {
  const IbTerritories *piece;
  const GPtrArray *skins;
} Judge;

static gboolean tears(guint first, guint second, gpointer data) {
  const Judge *judge = data;
  const IbTerritories *piece = judge->piece;
  guint a = piece->owners[first], b = piece->owners[second];
  if (a == b)
    return FALSE;
  IbPoint point = ib_lerp(ib_mesh_patch(piece->mesh, first)->centre,
                          ib_mesh_patch(piece->mesh, second)->centre, 0.5f);
  float radius =
      MAX(MIN(piece->girths[a].radius, piece->girths[b].radius), 2 * piece->mesh->square);
  if (ib_skeleton_are_joined(piece->skeleton, a, b) &&
      ib_distance(point, ib_bones_joint(piece->rest, a, b)) < JOINT_RADII * radius)
    return FALSE;

  for (guint i = 0; i < judge->skins->len; i++) {
    const IbSkin *skin = judge->skins->pdata[i];
    if (ib_distance(ib_skin_point_by(skin, a, point), ib_skin_point_by(skin, b, point)) >
        MOST_STRETCH * radius)
      return TRUE;
  }
  return FALSE;
}

void ib_tear(const IbTerritories *piece, const GPtrArray *skins) {
  ib_mesh_cut(piece->mesh, tears, &(Judge){piece, skins});
}
