/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/binding.h"

#include "core/geom/mesh-cut.h"

/* Art tears where it would stretch by more than this many radii of the thinner limb. */
#define TEAR_STRETCH 1

/* It never tears within this many of those radii of the joint between the two bones. */
#define TEAR_JOINT_RADII 2

typedef struct {
  const IbSegmentation *piece;
  const GPtrArray *skins;
} TearTest;

/* An arm that hangs against the body must come away whole when it is raised, and not stretch the
 * pixels between the two into a web. */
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
  g_autoptr(IbSkin) skin =
      ib_skin_new(skeleton, binder->first_rest, binder->rest, IB_SKINNING_LINEAR);
  for (guint i = 0; i < binder->art->weight_dabs->len; i++) {
    const IbWeightDab *dab = &g_array_index(binder->art->weight_dabs, IbWeightDab, i);
    int bone = ib_poses_find_bone(binder->poses, dab->bone);
    if (bone < 0)
      continue;
    IbPoint centre = ib_skin_point_by(skin, bone, dab->centre);
    ib_weights_dab(weights, mesh, bone, nearest_neighbour(skeleton, binder->rest, bone, centre),
                   centre, dab->radius, dab->weight);
  }
}

/* Hashes everything that a piece's segmentation depends on. */
static IbDigest digest_of(const char *kind, const IbSegmentation *piece) {
  guint n = piece->skeleton->n;
  IbDigest digest = ib_digest_mesh(ib_digest_new(kind), piece->mesh);
  digest = ib_digest_bytes(digest, piece->skeleton->links, n * sizeof *piece->skeleton->links);
  digest = ib_digest_bytes(digest, piece->rest, n * sizeof *piece->rest);
  return ib_digest_bytes(digest, piece->fits, n * sizeof *piece->fits);
}

static void cache_bytes(IbCache *cache, IbDigest digest, GBytes *bytes) {
  ib_cache_insert(cache, digest, bytes, (GBoxedCopyFunc)g_bytes_ref, (GDestroyNotify)g_bytes_unref);
}

static GBytes *lookup_owners(IbCache *cache, const IbSegmentation *piece) {
  IbDigest digest = digest_of("owners", piece);
  GBytes *owners = ib_cache_lookup(cache, digest);
  if (!owners) {
    owners = g_bytes_new_take(
        ib_segment_by_bones(piece->mesh, piece->rest, piece->fits, piece->skeleton->n),
        piece->mesh->patches->len * sizeof(guint));
    cache_bytes(cache, digest, owners);
  }
  return owners;
}

static IbWeights *lookup_weights(IbCache *cache, const IbSegmentation *piece) {
  IbDigest digest = ib_digest_bytes(digest_of("weights", piece), piece->owners,
                                    piece->mesh->patches->len * sizeof *piece->owners);
  gsize size = piece->mesh->vertices->len * sizeof(IbWeights);
  GBytes *weights = ib_cache_lookup(cache, digest);
  if (!weights) {
    weights = g_bytes_new_take(ib_weights_find(piece), size);
    cache_bytes(cache, digest, weights);
  }
  return g_bytes_unref_to_data(weights, &size);
}

GPtrArray *ib_bind(const IbBinder *binder, const GPtrArray *meshes, gboolean may_tear) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  g_autoptr(GPtrArray) fits = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < meshes->len; i++)
    g_ptr_array_add(fits, ib_bone_fits_measure(meshes->pdata[i], binder->rest, skeleton->n));
  ib_assign_bones_to_pieces(meshes, (IbBoneFit **)fits->pdata, binder->rest, skeleton->n);

  GPtrArray *weights = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < meshes->len; i++) {
    IbSegmentation piece = {meshes->pdata[i], skeleton, binder->rest, fits->pdata[i], NULL};
    g_autoptr(GBytes) owners = lookup_owners(binder->art->cache, &piece);
    piece.owners = g_bytes_get_data(owners, NULL);
    if (may_tear)
      ib_mesh_cut(piece.mesh, should_tear, &(TearTest){&piece, binder->skins});
    g_ptr_array_add(weights, lookup_weights(binder->art->cache, &piece));
    apply_dabs(binder, piece.mesh, weights->pdata[i]);
  }
  return weights;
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
  for (guint i = 0; i < binder->art->bone_depths->len; i++) {
    const IbBoneDepth *given = &g_array_index(binder->art->bone_depths, IbBoneDepth, i);
    int bone = ib_poses_find_bone(binder->poses, given->bone);
    if (bone >= 0)
      depths[bone] = given->depth;
  }
  g_array_sort_with_data(textured->order, back_to_front,
                         &(DepthOrder){textured->mesh, weights, skeleton, depths});
}
