/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/piece-runs.h"

#include "core/geom/order.h"

/* The most points that stand for a piece. */
#define POINTS 200

/* A run starts and ends at one of this many bones, which suit the piece best, or else at the ends
 * of the piece, or at the tip of a limb. */
#define NEAR_BONES 6

/* The scale of the Cauchy loss, in radii. */
#define LOSS_RADII 1.5f

/* A point that is further than this from a bone says nothing more against it. Otherwise a sword
 * would go to the thickest bone near its hilt. */
#define OUTLIER_RADII 5

IbPieceShape ib_piece_shape_measure(const IbMesh *mesh) {
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  for (guint i = 0; i < mesh->patches->len; i++)
    g_array_append_vals(all, &ib_mesh_patch(mesh, i)->centre, !ib_mesh_patch(mesh, i)->is_air);
  IbPoint centre = ib_scale(ib_rect_centre(mesh->rect), mesh->pixel_size);
  g_array_append_vals(all, &centre, all->len == 0);
  float spacing = mesh->square * mesh->pixel_size;
  IbPieceShape shape = {g_array_new(FALSE, FALSE, sizeof(IbPoint)), all->len * spacing * spacing};
  /* Steps of the golden ratio do not fall into step with the rows of the mesh. */
  for (guint i = 0, n = MIN(all->len, POINTS); i < n; i++) {
    guint index = (guint)((i + fmod(i * 0.618034, 1)) * all->len / n);
    g_array_append_val(shape.points, g_array_index(all, IbPoint, index));
  }
  return shape;
}

void ib_piece_shape_clear(IbPieceShape *shape) {
  g_array_unref(shape->points);
}

/* The index in the array of the bone that is nearest to a point. Sets the distance, in radii. */
static guint find_nearest(const GArray *bones, const IbCapsule *capsules, IbPoint point,
                          float *least) {
  guint nearest = 0;
  *least = G_MAXFLOAT;
  for (guint i = 0; i < bones->len; i++) {
    const IbCapsule *own = &capsules[g_array_index(bones, guint, i)];
    float distance = ib_segment_distance(point, own->bone.head, own->bone.tail) / own->radius;
    nearest = distance < *least ? i : nearest;
    *least = MIN(distance, *least);
  }
  return nearest;
}

guint ib_bone_set_nearest(const IbBoneSet *set, const IbCapsule *capsules, IbPoint point) {
  float distance;
  guint index = set->bones->len > 1 ? find_nearest(set->bones, capsules, point, &distance) : 0;
  return g_array_index(set->bones, guint, index);
}

static float measure_spread(const IbPieceShape *shape, const IbCapsule *capsules,
                            const GArray *bones) {
  float sum = 0;
  for (guint i = 0; i < shape->points->len; i++) {
    float radii;
    find_nearest(bones, capsules, g_array_index(shape->points, IbPoint, i), &radii);
    radii = MIN(radii, OUTLIER_RADII);
    sum += logf(1 + radii * radii / (LOSS_RADII * LOSS_RADII));
  }
  return sum / shape->points->len;
}

IbBoneSet ib_bone_set_new(const IbPieceShape *shape, const IbCapsule *capsules,
                          const IbBoneSet *base, guint first, guint last) {
  GArray *bones = g_array_new(FALSE, FALSE, sizeof(guint));
  if (base)
    g_array_append_vals(bones, base->bones->data, base->bones->len);
  for (guint b = first; b <= last; b++)
    g_array_append_val(bones, b);
  return (IbBoneSet){bones, measure_spread(shape, capsules, bones)};
}

void ib_bone_set_clear(IbBoneSet *set) {
  g_array_unref(set->bones);
}

static int compare_spreads(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const IbBoneSet *)a)->spread, ((const IbBoneSet *)b)->spread);
}

/* Marks the first and the last bone of a chain that are the nearest in it to some of the piece. */
static void mark_ends(const IbPieceShape *shape, const IbSkeleton *skeleton,
                      const IbCapsule *capsules, guint chain, gboolean *is_end) {
  guint first = skeleton->first_bone[chain + 1] - 1, last = skeleton->first_bone[chain];
  IbBoneSet whole = ib_bone_set_new(shape, capsules, NULL, last, first);
  for (guint i = 0; i < shape->points->len; i++) {
    guint bone = ib_bone_set_nearest(&whole, capsules, g_array_index(shape->points, IbPoint, i));
    first = MIN(first, bone);
    last = MAX(last, bone);
  }
  is_end[first] = is_end[last] = TRUE;
  ib_bone_set_clear(&whole);
}

/* Whether the piece reaches the tip of a bone, as a thing that it holds does. */
static gboolean reaches_tip(const IbPieceShape *shape, const IbCapsule *capsule) {
  for (guint i = 0; i < shape->points->len; i++)
    if (ib_distance(g_array_index(shape->points, IbPoint, i), capsule->bone.tail) <
        LOSS_RADII * capsule->radius)
      return TRUE;
  return FALSE;
}

void ib_list_runs(const IbPieceShape *shape, const IbSkeleton *skeleton, const IbCapsule *capsules,
                  GArray *runs) {
  g_autoptr(GArray) singles = g_array_new(FALSE, FALSE, sizeof(IbBoneSet));
  g_array_set_clear_func(singles, (GDestroyNotify)ib_bone_set_clear);
  for (guint b = 0; b < skeleton->n; b++) {
    IbBoneSet single = ib_bone_set_new(shape, capsules, NULL, b, b);
    g_array_append_val(singles, single);
  }
  g_array_sort(singles, compare_spreads);
  g_autofree gboolean *is_end = g_new0(gboolean, skeleton->n),
                      *is_near = g_new0(gboolean, ib_skeleton_chains(skeleton));
  for (guint i = 0; i < MIN(singles->len, NEAR_BONES); i++) {
    guint bone = g_array_index(g_array_index(singles, IbBoneSet, i).bones, guint, 0);
    is_end[bone] = is_near[skeleton->links[bone].chain] = TRUE;
  }
  for (guint chain = 0; chain < ib_skeleton_chains(skeleton); chain++)
    if (is_near[chain])
      mark_ends(shape, skeleton, capsules, chain, is_end);
  for (guint b = 0; b < skeleton->n; b++)
    is_end[b] |= skeleton->links[b].children == 0 && reaches_tip(shape, &capsules[b]);
  for (guint first = 0; first < skeleton->n; first++)
    for (guint last = first;
         is_end[first] && last < skeleton->first_bone[skeleton->links[first].chain + 1]; last++)
      if (is_end[last]) {
        IbBoneSet run = ib_bone_set_new(shape, capsules, NULL, first, last);
        g_array_append_val(runs, run);
      }
}
