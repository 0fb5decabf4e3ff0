/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/binding.h"

#include "core/names/names.h"

static gboolean has_layer(const IbKeyArt *key, int id) {
  for (guint i = 0; i < key->pieces->len; i++)
    if (ib_key_art_piece(key, i)->item->id == id)
      return TRUE;
  return FALSE;
}

/* A layer that stands in for an attached one, in a copy of its group, is known by its name. */
static gboolean is_meant(const IbAttachedPiece *piece, const IbKeyArt *key, const IbItem *layer,
                         GQuark part) {
  if (!layer || piece->layer == 0)
    return !layer && piece->layer == 0 && piece->name == part;
  return piece->layer == layer->id ||
         (!has_layer(key, piece->layer) && piece->name == ib_name_part_of_layer(layer->name));
}

int ib_binder_attached_bone(const IbBinder *binder, const IbKeyArt *key, const IbItem *layer,
                            GQuark part) {
  for (guint i = binder->art->attachments->len; i-- > 0;) {
    const IbAttachedPiece *piece = &g_array_index(binder->art->attachments, IbAttachedPiece, i);
    if (is_meant(piece, key, layer, part))
      return ib_poses_find_named_bone(binder->poses, piece->bone);
  }
  return -1;
}

/* Of the bones joined to `bone`, the one nearest to a point, or `bone` itself if there are none. */
static guint nearest_neighbour(const IbSkeleton *skeleton, const IbBone *rest, guint bone,
                               IbPoint point) {
  guint fallback = bone;
  float least = G_MAXFLOAT;
  for (guint i = 0; i < skeleton->n; i++) {
    float distance = ib_segment_distance(point, rest[i].head, rest[i].tail);
    if (i != bone && ib_skeleton_are_joined(skeleton, i, bone) && distance < least) {
      least = distance;
      fallback = i;
    }
  }
  return fallback;
}

/* Moves a dab to the pose in which the art was drawn. Returns its bone, or -1 if there is none. */
static int place_dab(const IbBinder *binder, IbWeightDab *dab) {
  int bone = ib_poses_find_bone(binder->poses, dab->bone);
  if (bone >= 0)
    dab->centre = ib_skin_point_by(binder->from_first, bone, dab->centre);
  dab->radius *= ib_affine_zoom(ib_skin_scaling(binder->from_first));
  return bone;
}

static void apply_dabs(const IbBinder *binder, const IbMesh *mesh, IbWeights *weights) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  for (guint i = 0; i < binder->art->weight_dabs->len; i++) {
    IbWeightDab dab = g_array_index(binder->art->weight_dabs, IbWeightDab, i);
    int bone = place_dab(binder, &dab);
    if (bone >= 0)
      ib_weights_dab(weights, mesh, bone,
                     nearest_neighbour(skeleton, binder->rest, bone, dab.centre), dab.centre,
                     dab.radius, dab.weight);
  }
}

void ib_binder_hold_dabs(const IbBinder *binder, const IbMesh *mesh, float *slack) {
  for (guint i = 0; i < binder->art->weight_dabs->len; i++) {
    IbWeightDab dab = g_array_index(binder->art->weight_dabs, IbWeightDab, i);
    if (place_dab(binder, &dab) < 0)
      continue;
    for (guint v = 0; v < mesh->vertices->len; v++)
      slack[v] *= ib_ramp(dab.radius, 2 * dab.radius,
                          ib_distance(g_array_index(mesh->vertices, IbPoint, v), dab.centre));
  }
}

/* Hashes everything that a piece's weights depend on. */
static IbDigest digest_of(const IbBoneRegions *piece) {
  guint n = piece->skeleton->n;
  IbDigest digest = ib_digest_mesh(ib_digest_new("weights"), piece->mesh);
  digest = ib_digest_bytes(digest, piece->skeleton->links, n * sizeof *piece->skeleton->links);
  digest = ib_digest_bytes(digest, piece->rest, n * sizeof *piece->rest);
  return ib_digest_bytes(digest, piece->fits, n * sizeof *piece->fits);
}

static IbWeights *lookup_weights(IbCache *cache, IbBoneRegions piece) {
  IbDigest digest = digest_of(&piece);
  gsize size = piece.mesh->vertices->len * sizeof(IbWeights);
  GBytes *weights = ib_cache_lookup(cache, digest);
  if (!weights) {
    g_autofree guint *owners =
        ib_segment_by_bones(piece.mesh, piece.rest, piece.fits, piece.skeleton->n);
    piece.owners = owners;
    weights = g_bytes_new_take(ib_weights_find(&piece), size);
    ib_cache_insert(cache, digest, weights, (GBoxedCopyFunc)g_bytes_ref,
                    (GDestroyNotify)g_bytes_unref);
  }
  return g_bytes_unref_to_data(weights, &size);
}

IbWeights *ib_bind(const IbBinder *binder, const IbMesh *mesh, const IbBoneFit *fits) {
  IbWeights *weights =
      lookup_weights(binder->cache, (IbBoneRegions){mesh, ib_poses_skeleton(binder->poses),
                                                    binder->rest, fits, NULL});
  apply_dabs(binder, mesh, weights);
  return weights;
}

float ib_binder_depth(const IbBinder *binder, guint bone) {
  for (guint i = binder->art->bone_depths->len; i-- > 0;) {
    const IbBoneDepth *given = &g_array_index(binder->art->bone_depths, IbBoneDepth, i);
    if (ib_poses_find_bone(binder->poses, given->bone) == (int)bone)
      return given->depth;
  }
  return 0;
}

static gboolean is_behind(const IbSkeleton *skeleton, const float *depths, guint a, guint b) {
  if (depths[a] != depths[b])
    return depths[a] < depths[b];
  guint first = skeleton->links[a].level, second = skeleton->links[b].level;
  return first != second ? first < second : a < b;
}

/* A counting sort, as there are few bones and many patches. */
void ib_bind_depths(const IbBinder *binder, const IbWeights *weights, IbTexturedMesh *textured) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  guint n = textured->order->len, *order = (guint *)textured->order->data;
  g_autofree float *depths = g_new0(float, skeleton->n);
  g_autofree guint *counts = g_new0(guint, skeleton->n), *places = g_new0(guint, skeleton->n);
  g_autofree guint *patches = g_memdup2(order, n * sizeof *order), *bones = g_new0(guint, n);
  for (guint b = 0; b < skeleton->n; b++)
    depths[b] = ib_binder_depth(binder, b);
  for (guint i = 0; i < n; i++) {
    bones[i] = weights[ib_mesh_patch(textured->mesh, patches[i])->corners[0]].bones[0];
    counts[bones[i]]++;
  }
  for (guint b = 0; b < skeleton->n; b++)
    for (guint other = 0; counts[b] > 0 && other < skeleton->n; other++)
      places[b] += is_behind(skeleton, depths, other, b) ? counts[other] : 0;
  for (guint i = 0; i < n; i++)
    order[places[bones[i]]++] = patches[i];
}
