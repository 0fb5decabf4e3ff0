/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/depth-order.h"

static gboolean has_paint(const IbMask *mask, const IbSegmentation *key, IbPoint point) {
  return ib_mask_has_point(mask, point) && ib_segment_at(key, point) >= 0;
}

/* The number of a layer's pixels that the other layer hides in the opposite key. */
static int count_hidden(const IbLayerMask *layer, const IbLayerMask *other,
                        IbSegmentation *const keys[2]) {
  int count = 0;
  for (int side = 0; side < 2; side++) {
    const IbMask *mask = layer->masks[side];
    IbAffine map = side ? ib_affine_invert(layer->map) : layer->map;
    for (gsize i = 0; i < ib_rect_area(mask->rect); i++) {
      if (!ib_mask_has(mask, i) || keys[side]->labels[i] < 0)
        continue;
      IbPoint there = ib_affine_apply(map, ib_mask_point(mask, i));
      count += has_paint(other->masks[!side], keys[!side], there) &&
               !ib_mask_has_point(layer->masks[!side], there);
    }
  }
  return count;
}

void ib_layer_masks_sort(GArray *layers, IbSegmentation *const keys[2]) {
  guint n = layers->len;
  g_autofree IbLayerMask *all = g_memdup2(layers->data, n * sizeof *all);
  g_autofree int *hidden = g_new0(int, (gsize)n *n);
  for (guint i = 0; i < n * n; i++)
    hidden[i] = i / n == i % n ? 0 : count_hidden(&all[i / n], &all[i % n], keys);

  /* Each round takes, of those that are left, the layer that the others hide least on balance. */
  g_autofree guint8 *is_placed = g_new0(guint8, n);
  for (guint place = n; place-- > 0;) {
    guint front = 0;
    int least = G_MAXINT;
    for (guint i = 0; i < n; i++) {
      int excess = 0;
      for (guint j = 0; j < n; j++)
        excess += is_placed[j] ? 0 : MAX(hidden[i * n + j] - hidden[j * n + i], 0);
      if (!is_placed[i] && excess < least) {
        least = excess;
        front = i;
      }
    }
    is_placed[front] = TRUE;
    g_array_index(layers, IbLayerMask, place) = all[front];
  }
}
