/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/masks.h"

#include "core/image/wipe.h"

static gboolean is_masked_picture(const IbKeyArt *key) {
  return key->layer && (ib_layer_unmasked(key->layer) || key->layer->passes_through) &&
         (key->strokes->len == 0 || !key->draws_strokes);
}

static gboolean only_masks_change(const GPtrArray *keys) {
  const IbKeyArt *first = keys->pdata[0];
  gboolean masks_differ = FALSE;
  for (guint k = 0; k < keys->len; k++) {
    const IbKeyArt *key = keys->pdata[k];
    if (!is_masked_picture(key))
      return FALSE;
    masks_differ |= !ib_pixels_equal(key->layer->mask, first->layer->mask);
  }
  if (!masks_differ && !ib_layer_is_adjustment(first->layer))
    return FALSE;
  for (guint k = 1; k < keys->len; k++)
    if (!ib_pixels_equal(ib_layer_unmasked(((IbKeyArt *)keys->pdata[k])->layer),
                         ib_layer_unmasked(first->layer)))
      return FALSE;
  return TRUE;
}

/* Whether the mask is white all round its edge, so that its shape is a hole. */
static gboolean has_white_border(const IbPixels *mask) {
  if (!mask)
    return TRUE;
  IbRect rect = mask->rect;
  return ib_pixels_cover(mask, (IbRect){rect.x, rect.y, rect.width, 1}) &&
         ib_pixels_cover(mask, (IbRect){rect.x, rect.y + rect.height - 1, rect.width, 1}) &&
         ib_pixels_cover(mask, (IbRect){rect.x, rect.y, 1, rect.height}) &&
         ib_pixels_cover(mask, (IbRect){rect.x + rect.width - 1, rect.y, 1, rect.height});
}

/* Returns white paint, trimmed, where the layer shows, or with `inverts` where it does not. */
static IbPixels *paint_of_mask(const IbLayer *layer, gboolean inverts, const IbSnapshot *image) {
  IbRect rect = layer->mask ? layer->mask->rect : ib_rect_union(layer->bounds, image->canvas);
  g_autoptr(IbPixels) paint = ib_pixels_new(rect, image->format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    if (layer->mask)
      ib_pixels_get(layer->mask, rect.x, y, rect.width, row);
    for (int x = 0; x < rect.width; x++) {
      float shown = layer->mask ? row[x].a : 1;
      row[x] = ib_color_scale((IbColor){1, 1, 1, 1}, inverts ? 1 - shown : shown);
    }
    ib_pixels_set(paint, rect.x, y, rect.width, row);
  }
  return ib_pixels_trim(paint);
}

/* A shape that lies inside its layer can be matched and moved as paint is. One that runs off the
 * layer has no such outline, so if it only grows or shrinks from key to key, its edge is swept. */
static IbRect find_wiped_area(const IbTrackArt *art) {
  IbRect area = {0};
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    if (ib_key_art_is_retouched(key) || key->strokes->len > 0)
      return (IbRect){0};
    area = key->layer->mask ? ib_rect_union(area, key->layer->mask->rect) : area;
  }
  gboolean runs_off = FALSE;
  for (guint k = 0; k < art->keys->len; k++) {
    const IbPixels *own = ib_art_key(art, k)->picture.pixels;
    runs_off |= own && !ib_rect_covers(ib_rect_grow(area, -1), own->rect);
    if (k < ib_art_gaps(art) &&
        !ib_masks_are_nested(own, ib_art_key_at(art, k + 1)->picture.pixels, area))
      return (IbRect){0};
  }
  return runs_off ? area : (IbRect){0};
}

void ib_find_moving_masks(IbTrackArt *art) {
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  for (guint k = 0; !art->is_posed && k < art->keys->len; k++)
    if (!ib_key_art_is_retouched(ib_art_key(art, k)))
      g_ptr_array_add(keys, ib_art_key(art, k));
  art->moves_masks = art->inverts_masks = keys->len > 0 && only_masks_change(keys);
  for (guint k = 0; art->moves_masks && k < keys->len; k++)
    art->inverts_masks &= has_white_border(((IbKeyArt *)keys->pdata[k])->layer->mask);

  for (guint k = 0; art->moves_masks && k < keys->len; k++) {
    IbKeyArt *key = keys->pdata[k];
    ib_pixels_unref(key->picture.pixels);
    key->fade = key->picture.opacity;
    key->picture.pixels = paint_of_mask(key->layer, art->inverts_masks, art->snapshot);
    key->picture.opacity = 1;
    key->draws_strokes = FALSE;
  }
  if (art->moves_masks && keys->len > 1)
    art->wiped = find_wiped_area(art);
}
