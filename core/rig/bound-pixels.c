/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/bound-pixels.h"

struct IbBoundPixels {
  const GArray *pieces; /* IbPicture */
  GPtrArray *textured_meshes;
  GPtrArray *weights;
};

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

IbBoundPixels *ib_bound_pixels_new(const IbBinder *binder, const IbKeyArt *key) {
  IbBoundPixels *bound = g_new(IbBoundPixels, 1);
  bound->pieces = key->pieces;
  bound->textured_meshes = g_ptr_array_new_with_free_func((GDestroyNotify)ib_textured_mesh_free);
  g_autoptr(GPtrArray) meshes = g_ptr_array_new();
  for (guint i = 0; i < key->pieces->len; i++) {
    IbTexturedMesh *textured =
        lookup_textured(binder->art->cache, g_array_index(key->pieces, IbPicture, i).pixels);
    g_ptr_array_add(bound->textured_meshes, textured);
    g_ptr_array_add(meshes, textured->mesh);
  }
  bound->weights = ib_bind(binder, meshes, TRUE);
  for (guint i = 0; i < key->pieces->len; i++)
    ib_bind_depths(binder, bound->weights->pdata[i], bound->textured_meshes->pdata[i]);
  return bound;
}

void ib_bound_pixels_free(IbBoundPixels *bound) {
  g_ptr_array_unref(bound->textured_meshes);
  g_ptr_array_unref(bound->weights);
  g_free(bound);
}

void ib_bound_pixels_pose(const IbBoundPixels *bound, const IbSkin *skin, IbFigure *figure) {
  for (guint i = 0; i < bound->textured_meshes->len; i++) {
    const IbPicture *piece = &g_array_index(bound->pieces, IbPicture, i);
    const IbTexturedMesh *textured = bound->textured_meshes->pdata[i];
    IbWarp warp = {textured, ib_skin_mesh(skin, textured->mesh, bound->weights->pdata[i]),
                   piece->opacity, piece->blend, .transform = ib_affine_identity()};
    g_array_append_val(figure->warps, warp);
  }
}

void ib_bound_pixels_show_weights(const IbBoundPixels *bound, IbWeightsFunc show, gpointer data) {
  for (guint i = 0; i < bound->textured_meshes->len; i++)
    show(((IbTexturedMesh *)bound->textured_meshes->pdata[i])->mesh, bound->weights->pdata[i],
         data);
}
