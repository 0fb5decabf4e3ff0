/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/bound-pixels.h"

#include "core/names/names.h"
#include "core/rig/flatten.h"
#include "core/rig/limb-list.h"
#include "core/rig/limbs.h"
#include "core/rig/piece-bones.h"
#include "core/rig/relaxation.h"

/* A layer in the order of drawing, and the index of its mesh. It borrows from that. */
typedef struct {
  IbMeshLayer layer;
  guint mesh;
} Stacked;

/* A piece's relaxation, and the index of the first of its meshes. */
typedef struct {
  IbRelaxation *relaxation;
  guint mesh;
} Relaxed;

static void clear_relaxed(gpointer relaxed) {
  ib_relaxation_free(((Relaxed *)relaxed)->relaxation);
}

/* The meshes from `first` on are the parts of one piece. */
static void add_relaxation(IbBoundPixels *bound, const IbBinder *binder, const IbBoneFit *fits,
                           guint first) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  guint trunk = skeleton->links[ib_find_trunk(skeleton, binder->rest, fits)].chain;
  gboolean has_limb = FALSE;
  for (guint b = 0; b < skeleton->n; b++)
    has_limb |= fits[b].moves && skeleton->links[b].chain != trunk;
  if (!has_limb || binder->art->settings.skinning == IB_SKINNING_LINEAR)
    return;
  Relaxed relaxed = {ib_relaxation_new(binder, ib_bound_pixels_mesh(bound, first),
                                       bound->meshes->len - first, trunk),
                     first};
  g_array_append_vals(bound->relaxations, &relaxed, relaxed.relaxation != NULL);
}

static GArray *new_meshes(void) {
  GArray *meshes = g_array_new(FALSE, FALSE, sizeof(IbSkinnedMesh));
  g_array_set_clear_func(meshes, (GDestroyNotify)ib_skinned_mesh_clear);
  return meshes;
}

/* Returns whether it cut the piece into parts. Their layers go by rank among those from `first` on,
 * so that an arm on one piece covers the body's shirt on the next. */
static gboolean add_piece(IbBoundPixels *bound, const IbBinder *binder, const IbSkinnedMesh *whole,
                          const IbBoneFit *fits, guint first) {
  guint m = bound->meshes->len;
  g_autoptr(GPtrArray) parts =
      ib_cut_limbs(binder, whole->piece->picture.pixels, whole->textured, fits);
  if (parts->len == 0) {
    IbSkinnedMesh skinned =
        ib_skin_piece(binder, whole->piece, ib_textured_mesh_copy(whole->textured), fits);
    g_array_append_val(bound->meshes, skinned);
    g_array_append_vals(bound->stack, &(Stacked){{.paint = skinned.textured}, m}, 1);
    return FALSE;
  }
  ib_skin_parts(binder, whole->piece, parts, bound->pieces->len == 1, bound->meshes);
  for (; m < bound->meshes->len; m++) {
    const GArray *layers = ib_bound_pixels_mesh(bound, m)->layers;
    for (guint i = 0; i < layers->len; i++) {
      Stacked own = {g_array_index(layers, IbMeshLayer, i), m};
      guint index = bound->stack->len;
      while (index > first &&
             g_array_index(bound->stack, Stacked, index - 1).layer.rank > own.layer.rank)
        index--;
      g_array_insert_val(bound->stack, index, own);
    }
  }
  return TRUE;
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
                           g_array_new(FALSE, FALSE, sizeof(Stacked)),
                           new_meshes(),
                           g_array_new(FALSE, FALSE, sizeof(Relaxed)),
                           key,
                           .indices = g_new0(guint, key->pieces->len),
                           .fits = g_ptr_array_new_with_free_func(g_free),
                           .n_bones = skeleton->n};
  g_array_set_clear_func(bound->relaxations, clear_relaxed);
  bound->pieces = ib_flatten_drawings(binder, key, bound->indices);
  guint n = bound->pieces->len;
  g_autofree IbRigPiece *pieces = g_new(IbRigPiece, n);
  for (guint i = 0; i < n; i++) {
    const IbPiece *piece = &g_array_index(bound->pieces, IbPiece, i);
    IbSkinnedMesh whole = {
        piece, .textured = ib_lookup_textured_mesh(binder->cache, piece->picture.pixels)};
    g_array_append_val(bound->uncut, whole);
    pieces[i] = (IbRigPiece){
        whole.textured->mesh, ib_bone_fits_measure(whole.textured->mesh, binder->rest, skeleton->n),
        ib_binder_attached_bone(binder, key, piece->item, 0), find_inherited(original, piece)};
    g_ptr_array_add(bound->fits, pieces[i].fits);
  }
  ib_choose_piece_bones(pieces, n, skeleton, binder->rest);
  gboolean is_cut = FALSE;
  for (guint i = 0, first = 0; i < n; i++) {
    guint mesh = bound->meshes->len;
    if (add_piece(bound, binder, &g_array_index(bound->uncut, IbSkinnedMesh, i), pieces[i].fits,
                  first))
      is_cut = TRUE;
    else
      first = bound->stack->len;
    add_relaxation(bound, binder, pieces[i].fits, mesh);
  }
  if (!is_cut)
    g_clear_pointer(&bound->uncut, g_array_unref);
  return bound;
}

void ib_bound_pixels_free(IbBoundPixels *bound) {
  g_array_unref(bound->meshes);
  g_array_unref(bound->stack);
  g_clear_pointer(&bound->uncut, g_array_unref);
  g_array_unref(bound->relaxations);
  g_array_unref(bound->pieces);
  g_free(bound->indices);
  g_ptr_array_unref(bound->fits);
  g_free(bound);
}

GPtrArray *ib_bound_pixels_vertices(const IbBoundPixels *bound, const IbSkin *skin) {
  GPtrArray *posed = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) skins = g_ptr_array_new_with_free_func((GDestroyNotify)ib_skin_free);
  for (guint m = 0; m < bound->meshes->len; m++) {
    const IbSkinnedMesh *skinned = ib_bound_pixels_mesh(bound, m);
    g_ptr_array_add(skins, ib_skin_uncrossed(skin, skinned->cloths));
    g_ptr_array_add(posed,
                    ib_skin_mesh(skins->pdata[m], skinned->textured->mesh, skinned->weights));
  }
  for (guint i = 0; i < bound->relaxations->len && !ib_skin_is_rigid(skin); i++) {
    Relaxed own = g_array_index(bound->relaxations, Relaxed, i);
    ib_relax(own.relaxation, ib_bound_pixels_mesh(bound, own.mesh),
             (IbSkin **)skins->pdata + own.mesh, (IbPoint **)posed->pdata + own.mesh);
  }
  return posed;
}

/* The vertices of meshes that move rigidly with the first bone. */
static GPtrArray *carry_whole(const GArray *meshes, const IbSkin *skin) {
  GPtrArray *posed = g_ptr_array_new_with_free_func(g_free);
  for (guint m = 0; m < meshes->len; m++) {
    const GArray *rest = g_array_index(meshes, IbSkinnedMesh, m).textured->mesh->vertices;
    IbPoint *vertices = g_new(IbPoint, rest->len);
    for (guint i = 0; i < rest->len; i++)
      vertices[i] = ib_skin_point_by(skin, 0, g_array_index(rest, IbPoint, i));
    g_ptr_array_add(posed, vertices);
  }
  return posed;
}

/* Adds the offsets, which may be NULL, and takes out the figure's scale. That is left for the
 * renderer, which filters art that shrinks. */
static void finish_vertices(const IbSkinnedMesh *skinned, const IbSkin *skin,
                            const IbPoint *offsets, float share, IbPoint *vertices) {
  IbAffine inverse = ib_affine_invert(ib_skin_scaling(skin));
  const GArray *rest = skinned->textured->mesh->vertices;
  for (guint i = 0; i < rest->len; i++) {
    if (offsets) {
      IbAffine map = ib_skin_local_map(skin, &skinned->weights[i], g_array_index(rest, IbPoint, i));
      vertices[i] = ib_step(vertices[i], ib_affine_vector(map, offsets[i]), share);
    }
    vertices[i] = ib_affine_vector(inverse, vertices[i]);
  }
}

static void add_layer(IbFigure *figure, const IbSkinnedMesh *skinned, IbMeshLayer layer,
                      const IbPoint *vertices, const IbSkin *skin) {
  gsize size = skinned->textured->mesh->vertices->len * sizeof *vertices;
  if (layer.matte && figure->warps->len > 0) {
    IbWarp matte = {layer.matte, g_memdup2(vertices, size), 1, .transform = ib_skin_scaling(skin),
                    .erases = TRUE};
    g_array_append_val(figure->warps, matte);
  }
  IbWarp warp = {layer.paint, g_memdup2(vertices, size), skinned->piece->picture.opacity,
                 skinned->piece->picture.blend, .transform = ib_skin_scaling(skin)};
  g_array_append_val(figure->warps, warp);
}

void ib_bound_pixels_pose(const IbBoundPixels *bound, const IbSkin *skin, const GPtrArray *offsets,
                          float share, IbFigure *figure) {
  /* The edges of a cut never match the drawing exactly, which the rest pose must. */
  gboolean is_whole = bound->uncut && !offsets && ib_skin_is_rigid(skin);
  const GArray *meshes = is_whole ? bound->uncut : bound->meshes;
  g_autoptr(GPtrArray) posed =
      is_whole ? carry_whole(meshes, skin) : ib_bound_pixels_vertices(bound, skin);
  for (guint m = 0; m < meshes->len; m++)
    finish_vertices(&g_array_index(meshes, IbSkinnedMesh, m), skin,
                    offsets ? offsets->pdata[m] : NULL, share, posed->pdata[m]);
  for (guint i = 0; i < (is_whole ? meshes : bound->stack)->len; i++) {
    Stacked own = is_whole
                      ? (Stacked){{.paint = g_array_index(meshes, IbSkinnedMesh, i).textured}, i}
                      : g_array_index(bound->stack, Stacked, i);
    add_layer(figure, &g_array_index(meshes, IbSkinnedMesh, own.mesh), own.layer,
              posed->pdata[own.mesh], skin);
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
