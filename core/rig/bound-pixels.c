/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/bound-pixels.h"

#include "core/names/names.h"
#include "core/rig/flatten.h"
#include "core/rig/piece-bones.h"
#include "core/system/threads.h"

static IbTexturedMesh *lookup_textured(IbCache *cache, const IbPixels *pixels) {
  IbDigest digest = ib_digest_pixels(ib_digest_new("textured mesh"), pixels);
  IbTexturedMesh *textured = ib_cache_lookup(cache, digest);
  if (!textured) {
    textured = ib_textured_mesh_new(pixels);
    ib_cache_insert(cache, digest, textured, (GBoxedCopyFunc)ib_textured_mesh_copy,
                    (GDestroyNotify)ib_textured_mesh_free);
  }
  return textured;
}

static void clear_skinned(gpointer data) {
  IbSkinnedMesh *skinned = data;
  ib_textured_mesh_free(skinned->textured);
  g_clear_pointer(&skinned->matte, ib_textured_mesh_free);
  g_free(skinned->weights);
}

static GArray *new_meshes(void) {
  GArray *meshes = g_array_new(FALSE, FALSE, sizeof(IbSkinnedMesh));
  g_array_set_clear_func(meshes, clear_skinned);
  return meshes;
}

static IbSkinnedMesh bind_mesh(const IbBinder *binder, const IbPiece *piece,
                               IbTexturedMesh *textured, const IbBoneFit *fits) {
  IbSkinnedMesh skinned = {piece, textured, .weights = ib_bind(binder, textured->mesh, fits)};
  ib_bind_depths(binder, skinned.weights, textured);
  return skinned;
}

/* Line art is bound as if it were filled, so that the two sides of a limb move as one. */
static IbSkinnedMesh bind_part(const IbBoundPixels *bound, const IbBinder *binder,
                               const IbPiece *piece, const IbBodyPart *part) {
  IbTexturedMesh *textured =
      lookup_textured(binder->cache, part->solid ? part->solid : part->pixels);
  g_autofree IbBoneFit *fits = ib_bone_fits_measure(textured->mesh, binder->rest, bound->n_bones);
  for (guint b = 0; b < bound->n_bones; b++)
    fits[b].moves = part->has_bone[b];
  IbSkinnedMesh skinned = bind_mesh(binder, piece, textured, fits);
  skinned.rank = part->rank;
  skinned.socket = part->socket;
  /* A matte would also hide the colours on another layer, or what a layer in Multiply blends with.
   */
  if (part->matte && bound->pieces->len == 1 && piece->picture.blend == IB_BLEND_NORMAL) {
    skinned.matte = ib_textured_mesh_copy(textured);
    ib_textured_mesh_repaint(skinned.matte, part->matte);
  }
  if (part->solid)
    ib_textured_mesh_repaint(textured, part->pixels);
  return skinned;
}

typedef struct {
  const IbBoundPixels *bound;
  const IbBinder *binder;
  const IbPiece *piece;
  const GPtrArray *parts;
  IbSkinnedMesh *results;
} PartJob;

static void run_part_job(guint index, gpointer data) {
  const PartJob *job = data;
  job->results[index] = bind_part(job->bound, job->binder, job->piece, job->parts->pdata[index]);
}

/* Returns whether it cut any limb free. The parts go by rank among the meshes from `first` on, so
 * that an arm on one layer covers the body's shirt on the next. */
static gboolean add_piece(IbBoundPixels *bound, const IbBinder *binder, const IbSkinnedMesh *whole,
                          const IbBoneFit *fits, guint first) {
  g_autoptr(GPtrArray) parts = ib_cut_limbs(binder, whole->piece->picture.pixels, fits);
  if (parts->len == 0) {
    IbSkinnedMesh skinned =
        bind_mesh(binder, whole->piece, ib_textured_mesh_copy(whole->textured), fits);
    g_array_append_val(bound->meshes, skinned);
  }
  g_autofree IbSkinnedMesh *results = g_new(IbSkinnedMesh, parts->len);
  ib_parallel_for(parts->len, run_part_job,
                  &(PartJob){bound, binder, whole->piece, parts, results});
  for (guint i = 0; i < parts->len; i++) {
    IbSkinnedMesh skinned = results[i];
    guint index = bound->meshes->len;
    while (index > first && ib_bound_pixels_mesh(bound, index - 1)->rank > skinned.rank)
      index--;
    g_array_insert_val(bound->meshes, index, skinned);
  }
  return parts->len > 0;
}

/* The fits of the original's piece that has the same pixels, or else of the only one with that
 * name. */
static const IbBoneFit *find_inherited(const IbBoundPixels *original, const IbPiece *piece) {
  const IbBoneFit *namesake = NULL;
  guint namesakes = 0;
  for (guint i = 0; original && i < original->key->pieces->len; i++) {
    const IbPiece *own = ib_key_art_piece(original->key, i);
    const IbBoneFit *fits = original->fits->pdata[original->indices[i]];
    if (own->item == piece->item || ib_pixels_equal(own->picture.pixels, piece->picture.pixels))
      return fits;
    if (ib_name_part_of_layer(own->item->name) == ib_name_part_of_layer(piece->item->name)) {
      namesake = fits;
      namesakes++;
    }
  }
  return namesakes == 1 ? namesake : NULL;
}

IbBoundPixels *ib_bound_pixels_new(const IbBinder *binder, const IbKeyArt *key,
                                   const IbBoundPixels *original) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  IbBoundPixels *bound = g_new(IbBoundPixels, 1);
  *bound = (IbBoundPixels){new_meshes(),
                           new_meshes(),
                           key,
                           .indices = g_new0(guint, key->pieces->len),
                           .fits = g_ptr_array_new_with_free_func(g_free),
                           .n_bones = skeleton->n};
  bound->pieces = ib_flatten_drawings(binder, key, bound->indices);
  guint n = bound->pieces->len;
  g_autofree IbRigPiece *pieces = g_new(IbRigPiece, n);
  for (guint i = 0; i < n; i++) {
    const IbPiece *piece = &g_array_index(bound->pieces, IbPiece, i);
    IbSkinnedMesh whole = {piece,
                           .textured = lookup_textured(binder->cache, piece->picture.pixels)};
    g_array_append_val(bound->uncut, whole);
    pieces[i] = (IbRigPiece){
        whole.textured->mesh, ib_bone_fits_measure(whole.textured->mesh, binder->rest, skeleton->n),
        ib_binder_attached_bone(binder, key, piece->item, 0), find_inherited(original, piece)};
    g_ptr_array_add(bound->fits, pieces[i].fits);
  }
  ib_choose_piece_bones(pieces, n, skeleton, binder->rest);
  gboolean is_cut = FALSE;
  for (guint i = 0, first = 0; i < n; i++) {
    if (add_piece(bound, binder, &g_array_index(bound->uncut, IbSkinnedMesh, i), pieces[i].fits,
                  first))
      is_cut = TRUE;
    else
      first = bound->meshes->len;
  }
  if (!is_cut)
    g_clear_pointer(&bound->uncut, g_array_unref);
  return bound;
}

void ib_bound_pixels_free(IbBoundPixels *bound) {
  g_array_unref(bound->meshes);
  g_clear_pointer(&bound->uncut, g_array_unref);
  g_array_unref(bound->pieces);
  g_free(bound->indices);
  g_ptr_array_unref(bound->fits);
  g_free(bound);
}

void ib_bound_pixels_pose(const IbBoundPixels *bound, const IbSkin *skin, const GPtrArray *offsets,
                          float share, IbFigure *figure) {
  /* The edges of a cut never match the drawing exactly, which the rest pose must. */
  const GArray *meshes =
      bound->uncut && !offsets && ib_skin_is_rigid(skin) ? bound->uncut : bound->meshes;
  /* The figure's scale is left to the renderer, which filters art that shrinks. */
  IbAffine scaling = ib_skin_scaling(skin), inverse = ib_affine_invert(scaling);
  for (guint m = 0; m < meshes->len; m++) {
    const IbSkinnedMesh *skinned = &g_array_index(meshes, IbSkinnedMesh, m);
    const GArray *rest = skinned->textured->mesh->vertices;
    IbWarp warp = {skinned->textured, g_new(IbPoint, rest->len), skinned->piece->picture.opacity,
                   skinned->piece->picture.blend, .transform = scaling};
    for (guint i = 0; i < rest->len; i++) {
      IbPoint point = g_array_index(rest, IbPoint, i);
      point = offsets ? ib_step(point, ((IbPoint *)offsets->pdata[m])[i], share) : point;
      point = skinned->weights ? ib_skin_point(skin, &skinned->weights[i], point)
                               : ib_skin_point_by(skin, 0, point);
      warp.vertices[i] = ib_affine_vector(inverse, point);
    }
    if (skinned->matte && m > 0) {
      IbWarp matte = {skinned->matte, g_memdup2(warp.vertices, rest->len * sizeof(IbPoint)), 1,
                      .transform = scaling, .erases = TRUE};
      g_array_append_val(figure->warps, matte);
    }
    g_array_append_val(figure->warps, warp);
  }
}

void ib_bound_pixels_list_pieces(const IbBoundPixels *bound, IbPieceFunc list, gpointer data) {
  for (guint i = 0; i < bound->key->pieces->len; i++)
    list(ib_key_art_piece(bound->key, i)->item->name, bound->fits->pdata[bound->indices[i]],
         bound->n_bones, data);
}

void ib_bound_pixels_show_weights(const IbBoundPixels *bound, IbWeightsFunc show, gpointer data) {
  for (guint i = 0; i < bound->meshes->len; i++)
    show(ib_bound_pixels_mesh(bound, i)->textured->mesh, ib_bound_pixels_mesh(bound, i)->weights,
         data);
}
