/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/slack.h"

#include "core/geom/heap.h"

/* The slack reaches this share of the length of the shorter of two bones that share art. */
#define REACH 0.6f

/* It falls this many times as fast in the trunk, which should not sway when a limb moves. */
#define TRUNK_LOSS 2

/* A bone with less weight than this does not share a vertex. */
#define LEAST_WEIGHT 0.1f

/* Art hangs from a limb if it is this many times as far from the bone as the limb's edge is. */
#define HANGING_WIDTHS 2

/* Dijkstra's algorithm over the patches of one mesh. */
typedef struct {
  const IbSkeleton *skeleton;
  const IbSkinnedMesh *skinned;
  float *slack, *reach; /* of each patch; the second is in pixels */
  GArray *heap;
  guint trunk;
} Search;

/* A head or a hand shows any bend, and has no slack. */
static gboolean is_extremity(const IbSkeleton *skeleton, const IbWeights *weights) {
  const IbBoneLink *link = &skeleton->links[weights->bones[0]];
  return link->children == 0 && weights->bones[0] > skeleton->first_bone[link->chain] &&
         weights->weights[1] < LEAST_WEIGHT;
}

static void offer(const Search *search, guint patch, float slack, float reach) {
  if (slack <= search->slack[patch])
    return;
  search->slack[patch] = slack;
  search->reach[patch] = reach;
  ib_heap_push(search->heap, -slack, patch);
}

/* How far the slack of a vertex reaches, or 0 if it is not shared. */
static float reach_of(const IbBinder *binder, const IbWeights *weights) {
  const IbBoneLink *links = ib_poses_skeleton(binder->poses)->links;
  for (int i = 1; i < IB_INFLUENCES && weights->weights[i] > LEAST_WEIGHT; i++)
    if (links[weights->bones[i]].chain != links[weights->bones[0]].chain)
      return REACH * MIN(ib_bone_length(&binder->rest[weights->bones[0]]),
                         ib_bone_length(&binder->rest[weights->bones[i]]));
  return 0;
}

/* Whether art hangs from the first bone of a chain, far out to its side, as a tail does from a
 * thigh or hair from an upper arm. `widths` has half the thickness of the art along each such bone.
 */
static gboolean is_hanging(const IbBinder *binder, const float *widths, guint bone, IbPoint point) {
  const IbBone *own = &binder->rest[bone];
  return widths[bone] > 0 &&
         ib_segment_distance(point, own->head, own->tail) > HANGING_WIDTHS * widths[bone];
}

static void seed_body(const Search *search, const IbBinder *binder) {
  const IbMesh *mesh = search->skinned->textured->mesh;
  const IbSkeleton *skeleton = search->skeleton;
  g_autofree float *widths = g_new0(float, skeleton->n);
  for (guint chain = 0; chain < ib_skeleton_chains(skeleton); chain++) {
    guint b = skeleton->first_bone[chain];
    if (chain != search->trunk && ib_skeleton_chain_size(skeleton, chain) > 1)
      widths[b] = ib_bone_fit_measure(mesh, &binder->rest[b]).radius;
  }
  for (guint i = 0; i < mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i);
    if (patch->is_air)
      continue;
    const IbWeights *weights = &search->skinned->weights[patch->corners[0]];
    float reach = reach_of(binder, weights);
    if (reach == 0 && is_hanging(binder, widths, weights->bones[0], patch->centre))
      reach = HANGING_WIDTHS * widths[weights->bones[0]];
    offer(search, i, reach > 0, reach);
  }
}

static void spread(const Search *search) {
  const IbMesh *mesh = search->skinned->textured->mesh;
  while (search->heap->len > 0) {
    IbHeapItem next = ib_heap_pop(search->heap);
    guint from = next.value;
    float reach = search->reach[from];
    for (guint i = mesh->first_passage[from];
         -next.key == search->slack[from] && i < mesh->first_passage[from + 1]; i++) {
      IbPassage passage = g_array_index(mesh->passages, IbPassage, i);
      const IbPatch *patch = ib_mesh_patch(mesh, passage.patch);
      if (!passage.joined)
        continue;
      const IbWeights *weights = &search->skinned->weights[patch->corners[0]];
      if (is_extremity(search->skeleton, weights))
        continue;
      float loss =
          search->skeleton->links[weights->bones[0]].chain == search->trunk ? TRUNK_LOSS : 1;
      offer(search, passage.patch,
            search->slack[from] - loss * mesh->square * mesh->pixel_size / reach, reach);
    }
  }
}

static float *slack_of_vertices(const IbBinder *binder, const IbMesh *mesh,
                                const float *of_patches) {
  float *slack = g_new0(float, mesh->vertices->len);
  for (guint i = 0; i < mesh->patches->len; i++)
    for (int k = 0; of_patches[i] > 0 && k < 4; k++) {
      float *own = &slack[ib_mesh_patch(mesh, i)->corners[k]];
      *own = MAX(*own, of_patches[i]);
    }
  ib_binder_hold_dabs(binder, mesh, slack);
  return slack;
}

GPtrArray *ib_find_slack(const IbBinder *binder, const IbSkinnedMesh *meshes, guint n,
                         guint trunk) {
  g_autoptr(GPtrArray) slacks = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) heap = ib_heap_new();
  g_autofree float *body_slack = NULL, *body_reach = NULL;
  gboolean is_shared = FALSE;
  for (guint m = 0; m < n; m++) {
    const IbMesh *mesh = meshes[m].textured->mesh;
    g_autofree float *slack = g_new0(float, mesh->patches->len),
                     *reach = g_new0(float, mesh->patches->len);
    Search search = {ib_poses_skeleton(binder->poses), &meshes[m], slack, reach, heap, trunk};
    if (m == 0)
      seed_body(&search, binder);
    for (guint i = 0; body_slack && meshes[m].welds && i < meshes[m].welds->len; i++) {
      IbWeld weld = g_array_index(meshes[m].welds, IbWeld, i);
      offer(&search, weld.patch, body_slack[weld.body_patch], body_reach[weld.body_patch]);
    }
    is_shared |= heap->len > 0;
    spread(&search);
    g_ptr_array_add(slacks, slack_of_vertices(binder, mesh, slack));
    if (m == 0) {
      body_slack = g_steal_pointer(&slack);
      body_reach = g_steal_pointer(&reach);
    }
  }
  return is_shared ? g_steal_pointer(&slacks) : NULL;
}
