/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/stray-bones.h"

#include "core/rig/silhouette.h"
#include "core/rig/skeleton.h"

/* A bone strays if less than this share of it is in the silhouette. */
#define INSIDE 0.9f

/* Its ends are moved to this share of its length within the outline, by at most the second share.
 */
#define DEPTH 0.07f
#define FURTHEST 0.3f

#define DIRECTIONS 16

static IbPoint on_circle(IbPoint centre, float radius, int index) {
  return ib_add(centre, ib_polar(radius, index * 2 * G_PI / DIRECTIONS));
}

static gboolean has_disc(const IbMask *mask, IbPoint centre, float radius) {
  for (int i = 0; i < DIRECTIONS; i++)
    if (!ib_mask_has_point(mask, on_circle(centre, radius, i)))
      return FALSE;
  return ib_mask_has_point(mask, centre);
}

static IbPoint move_inside(const IbFlatArt *art, IbPoint point, float length) {
  for (int distance = 0; distance < FURTHEST * length; distance++)
    for (int i = 0; i < DIRECTIONS; i++)
      if (has_disc(art->silhouette, on_circle(point, distance, i), art->ink_width + DEPTH * length))
        return on_circle(point, distance, i);
  return point;
}

IbBone *ib_move_bones_inside(const IbFlatArt *art, const IbBone *bones, guint n) {
  IbBone *moved = g_memdup2(bones, n * sizeof *bones);
  for (guint b = 0; b < n; b++) {
    if (ib_share_of_bones(art->silhouette, &bones[b], 1) >= INSIDE)
      continue;
    float length = MIN(ib_bone_length(&bones[b]), ib_flat_art_span(art));
    moved[b].head = move_inside(art, bones[b].head, length);
    moved[b].tail = move_inside(art, bones[b].tail, length);
  }
  return moved;
}
