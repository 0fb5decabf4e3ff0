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

static void apply_dabs(const IbBinder *binder, const IbMesh *mesh, IbWeights *weights) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  const IbSkin *skin = binder->from_first;
  for (guint i = 0; i < binder->art->weight_dabs->len; i++) {
    const IbWeightDab *dab = &g_array_index(binder->art->weight_dabs, IbWeightDab, i);
    int bone = ib_poses_find_bone(binder->poses, dab->bone);
    if (bone < 0)
      continue;
    IbPoint centre = ib_skin_point_by(skin, bone, dab->centre);
    ib_weights_dab(weights, mesh, bone, nearest_neighbour(skeleton, binder->rest, bone, centre),
                   centre, dab->radius * ib_affine_zoom(ib_skin_scaling(skin)), dab->weight);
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

typedef struct {
  const IbMesh *mesh;
  const IbWeights *weights;
  const IbSkeleton *skeleton;
  const float *depths;
} DepthOrder;

static int back_to_front(gconstpointer a, gconstpointer b, gpointer data) {
  const DepthOrder *order = data;
  guint first = order->weights[ib_mesh_patch(order->mesh, *(const guint *)a)->corners[0]].bones[0];
  guint second = order->weights[ib_mesh_patch(order->mesh, *(const guint *)b)->corners[0]].bones[0];
  if (order->depths[first] != order->depths[second])
    return order->depths[first] < order->depths[second] ? -1 : 1;
  int levels = (int)order->skeleton->links[first].level - (int)order->skeleton->links[second].level;
  return levels != 0 ? levels : (int)first - (int)second;
}

void ib_bind_depths(const IbBinder *binder, const IbWeights *weights, IbTexturedMesh *textured) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  g_autofree float *depths = g_new0(float, skeleton->n);
  for (guint i = 0; i < skeleton->n; i++)
    depths[i] = ib_binder_depth(binder, i);
  g_array_sort_with_data(textured->order, back_to_front,
                         &(DepthOrder){textured->mesh, weights, skeleton, depths});
}
