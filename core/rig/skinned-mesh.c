/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/skinned-mesh.h"

#include "core/system/threads.h"

/* A limb's weights pass from the body's to its own over this many radii from a seam. */
#define WELD_RADII 1.5f

/* They do so over this many from a socket. More would pinch a raised arm. */
#define SOCKET_RADII 0.3f

/* The points that are tried on the way to the bone, for a vertex that lies beside the body. */
#define WELD_TRIES 16

IbTexturedMesh *ib_lookup_textured_mesh(IbCache *cache, const IbPixels *pixels) {
  IbDigest digest = ib_digest_pixels(ib_digest_new("textured mesh"), pixels);
  IbTexturedMesh *textured = ib_cache_lookup(cache, digest);
  if (!textured) {
    textured = ib_textured_mesh_new(pixels);
    textured->digest = digest;
    ib_cache_insert(cache, digest, textured, (GBoxedCopyFunc)ib_textured_mesh_copy,
                    (GDestroyNotify)ib_textured_mesh_free);
  }
  return textured;
}

static void clear_layer(gpointer data) {
  IbMeshLayer *layer = data;
  ib_textured_mesh_free(layer->paint);
  g_clear_pointer(&layer->matte, ib_textured_mesh_free);
}

void ib_skinned_mesh_clear(IbSkinnedMesh *skinned) {
  ib_textured_mesh_free(skinned->textured);
  g_clear_pointer(&skinned->layers, g_array_unref);
  g_clear_pointer(&skinned->cloths, g_array_unref);
  g_clear_pointer(&skinned->welds, g_array_unref);
  g_free(skinned->weights);
}

IbSkinnedMesh ib_skin_piece(const IbBinder *binder, const IbPiece *piece, IbTexturedMesh *textured,
                            const IbBoneFit *fits) {
  IbSkinnedMesh skinned = {piece, textured, .weights = ib_bind(binder, textured->mesh, fits)};
  ib_bind_depths(binder, skinned.weights, textured);
  return skinned;
}

/* The patches that have a corner on a bone of that rank. Two layers therefore overlap by a patch,
 * and no crack shows between them when each is filtered by itself. */
static GArray *list_patches(const IbSkinnedMesh *skinned, const IbBodyPart *part, int rank) {
  const GArray *order = skinned->textured->order;
  GArray *patches = g_array_new(FALSE, FALSE, sizeof(guint));
  for (const guint *patch = (guint *)order->data; patch < (guint *)order->data + order->len;
       patch++) {
    const guint *corners = ib_mesh_patch(skinned->textured->mesh, *patch)->corners;
    gboolean has_rank = FALSE;
    for (int i = 0; i < 4; i++)
      has_rank |= part->bones[skinned->weights[corners[i]].bones[0]].rank == rank;
    g_array_append_vals(patches, patch, has_rank);
  }
  return patches;
}

static IbTexturedMesh *with_patches(const IbTexturedMesh *textured, GArray *patches) {
  IbTexturedMesh *copy = ib_textured_mesh_copy(textured);
  g_array_unref(copy->order);
  copy->order = g_array_ref(patches);
  return copy;
}

static gboolean is_first_of_rank(const IbBodyPart *part, guint bone) {
  for (guint b = 0; b < bone; b++)
    if (part->bones[b].moves && part->bones[b].rank == part->bones[bone].rank)
      return FALSE;
  return part->bones[bone].moves;
}

typedef struct {
  const IbBinder *binder;
  const IbPiece *piece;
  const GPtrArray *parts;
  gboolean is_alone;
  IbSkinnedMesh *results;
} Job;

static void make_layers(const Job *job, const IbBodyPart *part, IbSkinnedMesh *skinned) {
  IbPicture picture = job->piece->picture;
  skinned->layers = g_array_new(FALSE, FALSE, sizeof(IbMeshLayer));
  g_array_set_clear_func(skinned->layers, clear_layer);
  /* A matte would also hide the colours on another layer, or what a layer in Multiply blends with.
   */
  gboolean can_hide = ib_blend_covers(picture.blend) && (!part->matte || job->is_alone);
  if (part->backing && can_hide && picture.opacity == 1)
    g_array_append_vals(
        skinned->layers,
        &(IbMeshLayer){with_patches(part->backing, skinned->textured->order), NULL, G_MININT + 1},
        1);
  const IbTexturedMesh *matte = can_hide ? part->matte : NULL;
  for (guint b = 0; b < ib_poses_skeleton(job->binder->poses)->n; b++) {
    if (!is_first_of_rank(part, b))
      continue;
    g_autoptr(GArray) patches = list_patches(skinned, part, part->bones[b].rank);
    IbMeshLayer layer = {with_patches(skinned->textured, patches),
                         matte ? with_patches(matte, patches) : NULL, part->bones[b].rank};
    g_array_append_val(skinned->layers, layer);
  }
}

static void bind_part(guint index, gpointer data) {
  const Job *job = data;
  const IbBodyPart *part = job->parts->pdata[index];
  guint n = ib_poses_skeleton(job->binder->poses)->n;
  IbTexturedMesh *textured = ib_textured_mesh_copy(part->paint);
  g_autofree IbBoneFit *fits = g_new0(IbBoneFit, n);
  for (guint b = 0; b < n; b++)
    if (part->bones[b].moves) {
      fits[b] = ib_bone_fit_measure(textured->mesh, &job->binder->rest[b]);
      fits[b].moves = TRUE;
    }
  /* Where a bone was cut with its limb, the half that is now in the air must take no art. */
  for (guint i = 0; i + 1 < job->parts->len; i++) {
    IbBoneFit *fit = &fits[((IbBodyPart *)job->parts->pdata[i])->attachment.bones[0]];
    fit->covered = i != index || fit->covered > 0;
  }
  for (guint i = 0; part->cloths && i < part->cloths->len; i++) {
    IbCloth cloth = g_array_index(part->cloths, IbCloth, i);
    for (guint b = 0; b < cloth.n; b++)
      fits[cloth.first[0] + b].is_draped = fits[cloth.first[1] + b].is_draped = TRUE;
  }
  job->results[index] = ib_skin_piece(job->binder, job->piece, textured, fits);
  job->results[index].attachment = part->attachment;
  job->results[index].cloths = part->cloths ? g_array_ref(part->cloths) : NULL;
  make_layers(job, part, &job->results[index]);
}

static GArray *list_welds(IbBone root, const IbMesh *body, const IbMesh *limb) {
  GArray *welds = g_array_new(FALSE, FALSE, sizeof(IbWeld));
  IbPoint way = ib_unit(ib_bone_vector(&root));
  float side = limb->square * limb->pixel_size;
  for (guint i = 0; i < limb->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(limb, i);
    float along = ib_dot(ib_sub(patch->centre, root.head), way);
    IbPoint behind = ib_step(patch->centre, way, -MAX(along + 1, 0));
    if (!patch->is_air && along < side && along > -4 * side && ib_mesh_has_art(body, behind))
      g_array_append_vals(welds, &(IbWeld){i, ib_mesh_find(body, behind)}, 1);
  }
  return welds;
}

/* Gives a limb the body's weights along its seam, so that the two bend as one there. The weights of
 * other limbs are left out, as only the cloth between two limbs stretches. */
static void weld_seam(const IbBodyPart *part, guint n, const IbSkinnedMesh *body,
                      IbSkinnedMesh *limb) {
  g_autofree gboolean *dropped = g_new0(gboolean, n);
  for (guint b = 0; b < n; b++)
    dropped[b] = !part->bones[b].holds;
  IbBone root = part->attachment.root;
  IbPoint way = ib_unit(ib_bone_vector(&root)), inside = ib_step(root.head, way, -1);
  limb->welds = list_welds(root, body->textured->mesh, limb->textured->mesh);
  float reach = WELD_RADII * part->attachment.radius;
  const GArray *vertices = limb->textured->mesh->vertices;
  for (guint i = 0; i < vertices->len; i++) {
    IbPoint point = g_array_index(vertices, IbPoint, i);
    float along = ib_dot(ib_sub(point, root.head), way);
    if (along >= reach || ib_distance(point, root.head) > 3 * reach)
      continue;
    point = ib_step(point, way, -MAX(along, 0));
    IbWeights held = {0};
    for (int k = 0; held.weights[0] == 0 && k <= WELD_TRIES; k++) {
      held = ib_weights_at(body->textured->mesh, body->weights,
                           ib_lerp(point, inside, (float)k / WELD_TRIES));
      held = ib_weights_without(&held, dropped);
    }
    if (held.weights[0] > 0)
      limb->weights[i] = ib_weights_mix(&held, &limb->weights[i], ib_ramp(0, reach, along));
  }
}

/* Holds the start of a limb to the body. As the limb turns, its cross-section there is swept round
 * the joint, which fills the wedge that would open and carries the outline round it. */
static void weld_socket(IbSkinnedMesh *limb) {
  IbAttachment attachment = limb->attachment;
  const IbWeights held = {{(guint16)attachment.bones[1]}, {1}};
  IbPoint way = ib_unit(ib_bone_vector(&attachment.root));
  float reach = SOCKET_RADII * attachment.radius;
  const GArray *vertices = limb->textured->mesh->vertices;
  for (guint i = 0; i < vertices->len; i++) {
    IbPoint point = g_array_index(vertices, IbPoint, i);
    float along = ib_dot(ib_sub(point, attachment.root.head), way);
    if (along < reach && limb->weights[i].bones[0] == attachment.bones[0])
      limb->weights[i] = ib_weights_mix(&held, &limb->weights[i], ib_ramp(0, reach, along));
  }
}

void ib_skin_parts(const IbBinder *binder, const IbPiece *piece, const GPtrArray *parts,
                   gboolean is_alone, GArray *meshes) {
  guint n = parts->len;
  g_autofree IbSkinnedMesh *results = g_new(IbSkinnedMesh, n);
  ib_parallel_for(n, bind_part, &(Job){binder, piece, parts, is_alone, results});
  for (guint i = 0; i + 1 < n; i++)
    if (results[i].attachment.join == IB_LIMB_SEAM)
      weld_seam(parts->pdata[i], ib_poses_skeleton(binder->poses)->n, &results[n - 1], &results[i]);
    else if (results[i].attachment.join == IB_LIMB_SOCKET)
      weld_socket(&results[i]);
  /* Of two layers at one rank, the limb goes in front of its stump. */
  for (guint i = n; i-- > 0;)
    g_array_append_val(meshes, results[i]);
}
