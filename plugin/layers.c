/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/layers.h"

guint ib_count_items(gconstpointer items) {
  guint n = 0;
  while (items && ((gpointer const *)items)[n])
    n++;
  return n;
}

static void list_top_layers(const IbSnapshot *snapshot, GimpItem **sources, GimpItem **items,
                            GPtrArray *list) {
  for (guint i = 0; sources && items && sources[i] && items[i]; i++) {
    if (ib_snapshot_layer(snapshot, gimp_item_get_id(sources[i])) ||
        !gimp_item_is_group(sources[i])) {
      g_ptr_array_add(list, items[i]);
      continue;
    }
    g_autofree GimpItem **inner_sources = gimp_item_get_children(sources[i]);
    g_autofree GimpItem **inner = gimp_item_get_children(items[i]);
    list_top_layers(snapshot, inner_sources, inner, list);
  }
}

GimpItem **ib_list_top_layers(const IbSnapshot *snapshot, GimpImage *source, GimpImage *image) {
  g_autofree GimpItem **sources = (GimpItem **)gimp_image_get_layers(source);
  g_autofree GimpItem **items = (GimpItem **)gimp_image_get_layers(image);
  GPtrArray *list = g_ptr_array_new();
  list_top_layers(snapshot, sources, items, list);
  g_ptr_array_add(list, NULL);
  return (GimpItem **)g_ptr_array_free(list, FALSE);
}

IbStackPlace ib_place_above(GimpItem *item) {
  return (IbStackPlace){GIMP_LAYER(gimp_item_get_parent(item)),
                        gimp_image_get_item_position(gimp_item_get_image(item), item)};
}

GimpLayer *ib_layer_new(GimpImage *image, const char *name, int width, int height) {
  static const GimpImageType types[] = {
      [GIMP_RGB] = GIMP_RGBA_IMAGE,
      [GIMP_GRAY] = GIMP_GRAYA_IMAGE,
      [GIMP_INDEXED] = GIMP_INDEXEDA_IMAGE,
  };
  return gimp_layer_new(image, name, width, height, types[gimp_image_get_base_type(image)], 100,
                        GIMP_LAYER_MODE_NORMAL);
}

const Babl *ib_image_format(GimpImage *image) {
  /* Only a layer can tell the format, and the image's own may lack alpha. */
  GimpLayer *sample = ib_layer_new(image, NULL, 1, 1);
  const Babl *format = sample ? gimp_drawable_get_format(GIMP_DRAWABLE(sample)) : NULL;
  if (!format)
    return babl_format("R'G'B'A u8"); /* The image has just been closed. */
  gimp_item_delete(GIMP_ITEM(sample));
  return babl_format_is_palette(format)
             ? babl_format_with_space("R'G'B'A u8", babl_format_get_space(format))
             : format;
}

static IbRect drawable_bounds(GimpDrawable *drawable) {
  IbRect rect = {.width = gimp_drawable_get_width(drawable),
                 .height = gimp_drawable_get_height(drawable)};
  gimp_drawable_get_offsets(drawable, &rect.x, &rect.y);
  return rect;
}

IbRect ib_layer_bounds(GimpLayer *layer) {
  return drawable_bounds(GIMP_DRAWABLE(layer));
}

GimpLayerMask *ib_layer_applied_mask(GimpLayer *layer) {
  GimpLayerMask *mask = gimp_layer_get_mask(layer);
  return mask && gimp_layer_get_apply_mask(layer) ? mask : NULL;
}

IbPixels *ib_mask_read(GimpLayerMask *mask, const Babl *format) {
  IbRect rect = drawable_bounds(GIMP_DRAWABLE(mask));
  g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(mask));
  if (!buffer || ib_rect_is_empty(rect))
    return NULL;
  IbPixels *pixels = ib_pixels_new(rect, format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);

  /* A row of tiles at a time, since none stays in the cache. */
  int band = (int)gimp_tile_height();
  g_autofree float *shown = g_malloc_n(band, rect.width * sizeof *shown);
  for (int y = 0; y < rect.height; y++) {
    gsize start = (gsize)(y % band) * rect.width;
    if (start == 0)
      gegl_buffer_get(buffer, GEGL_RECTANGLE(0, y, rect.width, band), 1, babl_format("Y float"),
                      shown, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
    for (int x = 0; x < rect.width; x++)
      row[x] = ib_color_scale((IbColor){1, 1, 1, 1}, shown[start + x]);
    ib_pixels_set(pixels, rect.x, rect.y + y, rect.width, row);
  }
  return pixels;
}

gboolean ib_layer_holds_filters(GimpLayer *layer) {
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(GIMP_DRAWABLE(layer));
  if (ib_count_items(filters) > 0)
    return TRUE;
  g_autofree GimpItem **children =
      gimp_item_is_group(GIMP_ITEM(layer)) ? gimp_item_get_children(GIMP_ITEM(layer)) : NULL;
  for (GimpItem **child = children; child && *child; child++)
    if (ib_layer_holds_filters(GIMP_LAYER(*child)))
      return TRUE;
  return FALSE;
}

gboolean ib_layer_has_visible_filters(GimpLayer *layer) {
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(GIMP_DRAWABLE(layer));
  for (GimpDrawableFilter **filter = filters; filter && *filter; filter++)
    if (gimp_drawable_filter_get_visible(*filter))
      return TRUE;
  return FALSE;
}

IbPixels *ib_layer_read(GimpLayer *layer, const Babl *format) {
  IbRect rect = ib_layer_bounds(layer);
  g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
  if (!buffer || ib_rect_is_empty(rect))
    return NULL;
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, format);
  gegl_buffer_get(buffer, GEGL_RECTANGLE(0, 0, rect.width, rect.height), 1, format, pixels->data,
                  GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  return ib_pixels_trim(pixels);
}

void ib_layer_write(GimpLayer *layer, IbPixels *const *patches, guint n) {
  g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
  for (guint i = 0; i < n; i++) {
    IbRect rect = patches[i]->rect;
    gegl_buffer_set(buffer, GEGL_RECTANGLE(rect.x, rect.y, rect.width, rect.height), 0,
                    patches[i]->format, patches[i]->data, GEGL_AUTO_ROWSTRIDE);
  }
  gegl_buffer_flush(buffer);
}
