/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/labeled-key.h"

/* A transparent margin, so that every pixel with paint has neighbours. */
#define MARGIN 2

IbLabeledKey ib_labeled_key_new(const IbPixels *pixels, const IbLabeling *labeling, int side,
                                float pixel_size) {
  IbRect rect = ib_rect_grow(pixels->rect, MARGIN);
  IbLabeledKey key = {ib_raster_of(pixels, rect), g_new0(guint8, ib_rect_area(rect)),
                      labeling->maps[side], .pixel_size = pixel_size};
  key.outline = ib_outline_style_find(key.colors);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      guint part =
          ib_label_at(labeling, side, ib_scale(ib_point(x + 0.5f, y + 0.5f), 1 / pixel_size));
      if (part != IB_NO_PART && ib_raster_at(key.colors, x, y)->a > 0)
        key.layers[ib_rect_index(rect, x, y)] = labeling->ranks[part] + 1;
    }
  return key;
}

void ib_labeled_key_clear(IbLabeledKey *key) {
  g_clear_pointer(&key->colors, ib_raster_free);
  g_clear_pointer(&key->layers, g_free);
}

IbRect ib_labeled_key_bounds(const IbLabeledKey *key, guint layer) {
  g_autoptr(IbMask) mask = ib_labeled_key_mask(key, key->colors->rect, layer, layer);
  return ib_mask_bounds(mask);
}

IbMask *ib_labeled_key_mask(const IbLabeledKey *key, IbRect window, guint first, guint last) {
  IbMask *mask = ib_mask_crop(&(IbMask){key->colors->rect, key->layers}, window);
  for (gsize i = 0, area = ib_rect_area(window); i < area; i++)
    mask->values[i] = IB_MASK_FULL * (mask->values[i] >= first && mask->values[i] <= last);
  return mask;
}

gboolean ib_labeled_key_has_edge(const IbLabeledKey *key, IbPoint point) {
  int x = (int)floorf(point.x / key->pixel_size), y = (int)floorf(point.y / key->pixel_size);
  for (int k = 0; k < 9; k++)
    if (ib_edgel_in(key->edges, x + k % 3 - 1, y + k / 3 - 1) >= 0)
      return TRUE;
  return FALSE;
}
