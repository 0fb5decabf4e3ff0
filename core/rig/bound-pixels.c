/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/bound-pixels.h"

struct IbBoundPixels {
  const GArray *pieces; /* IbPicture */
  GPtrArray *cloths;
  GPtrArray *weights;
};

static IbCloth *recall_cloth(IbMemo *memo, const IbPixels *pixels) {
  IbDigest digest = ib_digest_pixels(ib_digest_new("cloth"), pixels);
  IbCloth *cloth = ib_memo_recall(memo, digest);
  if (!cloth) {
    cloth = ib_cloth_new(pixels);
    ib_memo_keep(memo, digest, cloth, (GBoxedCopyFunc)ib_cloth_copy, (GDestroyNotify)ib_cloth_free);
  }
  return cloth;
}

IbBoundPixels *ib_bound_pixels_new(const IbBinder *binder, const IbKey *key) {
  IbBoundPixels *bound = g_new(IbBoundPixels, 1);
  bound->pieces = key->pieces;
  bound->cloths = g_ptr_array_new_with_free_func((GDestroyNotify)ib_cloth_free);
  g_autoptr(GPtrArray) meshes = g_ptr_array_new();
  for (guint i = 0; i < key->pieces->len; i++) {
    IbCloth *cloth =
        recall_cloth(binder->scene->memo, g_array_index(key->pieces, IbPicture, i).pixels);
    g_ptr_array_add(bound->cloths, cloth);
    g_ptr_array_add(meshes, cloth->mesh);
  }
  bound->weights = ib_bind(binder, meshes, TRUE);
  for (guint i = 0; i < key->pieces->len; i++)
    ib_bind_depths(binder, bound->weights->pdata[i], bound->cloths->pdata[i]);
  return bound;
}

void ib_bound_pixels_free(IbBoundPixels *bound) {
  g_ptr_array_unref(bound->cloths);
  g_ptr_array_unref(bound->weights);
  g_free(bound);
}

void ib_bound_pixels_pose(const IbBoundPixels *bound, const IbSkin *skin, IbFigure *figure) {
  for (guint i = 0; i < bound->cloths->len; i++) {
    const IbPicture *piece = &g_array_index(bound->pieces, IbPicture, i);
    const IbCloth *cloth = bound->cloths->pdata[i];
    IbWarp warp = {cloth, ib_skin_mesh(skin, cloth->mesh, bound->weights->pdata[i]), piece->opacity,
                   piece->blend};
    g_array_append_val(figure->warps, warp);
  }
}

void ib_bound_pixels_show_weights(const IbBoundPixels *bound, IbWeightsFunc show, gpointer data) {
  for (guint i = 0; i < bound->cloths->len; i++)
    show(((IbCloth *)bound->cloths->pdata[i])->mesh, bound->weights->pdata[i], data);
}
