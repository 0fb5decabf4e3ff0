/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/read-pixels.h"

#include "core/read/names.h"
#include "plugin/layers.h"
#include "plugin/leftovers.h"
#include "plugin/parasites.h"

static gboolean any_holds_filters(GimpItem **items) {
  for (GimpItem **item = items; item && *item; item++)
    if (ib_layer_holds_filters(GIMP_LAYER(*item)))
      return TRUE;
  return FALSE;
}

/* Has GIMP draw the layer alone, with its filters and mask, by merging a new group that holds only
 * a copy of it. Merging the layer itself would not do: a Pass through group takes in all the layers
 * below it, or crashes GIMP if it is empty, and a layer with no alpha channel stays opaque. */
static IbPixels *render_alone(GimpLayer *layer, const Babl *format) {
  GimpImage *image = gimp_item_get_image(GIMP_ITEM(layer));
  GimpLayer *group = GIMP_LAYER(gimp_group_layer_new(image, NULL)), *copy = gimp_layer_copy(layer);
  gimp_layer_set_mode(group, GIMP_LAYER_MODE_NORMAL);
  gimp_image_insert_layer(image, group, NULL, 0);
  gimp_image_insert_layer(image, copy, group, 0);
  gimp_item_set_lock_visibility(GIMP_ITEM(copy), FALSE);
  gimp_item_set_visible(GIMP_ITEM(copy), TRUE);
  gimp_layer_set_mode(copy, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_opacity(copy, 100);
  if (gimp_layer_get_mask(copy))
    gimp_layer_set_show_mask(copy, FALSE);

  GimpLayer *merged = gimp_group_layer_merge(GIMP_GROUP_LAYER(group));
  IbPixels *pixels = ib_layer_read(merged, format);
  gimp_image_remove_layer(image, merged);
  return pixels;
}

/* In-betweens are made opaque, in Normal mode. Hiding or locking one is no change to it. */
static void read_origin(GimpItem *item, IbLayer *layer) {
  gboolean is_restyled = layer->picture.opacity < 1 || layer->picture.blend != IB_BLEND_NORMAL;
  layer->item.origin = is_restyled ? IB_ORIGIN_RETOUCHED
                                   : ib_item_origin(item, ib_pixels_hash(layer->picture.pixels));
  layer->made_at = ib_item_get_made_at(item);
  if (layer->item.origin == IB_ORIGIN_MADE)
    g_clear_pointer(&layer->picture.pixels, ib_pixels_unref);
}

/* The twin of a layer, among twins that run from the top; NULL if the image has since changed. */
static GimpItem *twin_at(const GPtrArray *layers, guint index, GimpItem **twins) {
  return twins && ib_count_items(twins) == layers->len ? twins[layers->len - 1 - index] : NULL;
}

/* The user can work in GIMP meanwhile, and may have deleted the layer. */
static IbPixels *read_unfiltered(const IbLayer *layer, GimpItem *twin, const Babl *format) {
  GimpLayer *source = twin ? GIMP_LAYER(twin) : gimp_layer_get_by_id(layer->item.id);
  return source ? ib_layer_read(source, format) : NULL;
}

static void read_layer(IbLayer *layer, GimpItem *twin, const Babl *format) {
  gboolean is_empty_group = layer->children && layer->children->len == 0;
  if (is_empty_group)
    return;
  layer->picture.pixels = twin && ib_layer_holds_filters(GIMP_LAYER(twin))
                              ? render_alone(GIMP_LAYER(twin), format)
                              : read_unfiltered(layer, twin, format);
  g_autofree GimpItem **twins = twin && layer->children ? gimp_item_get_children(twin) : NULL;
  for (guint i = 0; layer->children && i < layer->children->len; i++)
    read_layer(layer->children->pdata[i], twin_at(layer->children, i, twins), format);
}

/* An in-between and its kept path are one thing: changing either makes both the user's. */
static void share_retouching(IbSnapshot *snapshot, GimpItem **twins) {
  g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < snapshot->paths->len; i++) {
    IbItem *path = snapshot->paths->pdata[i];
    if (path->origin != IB_ORIGIN_USER)
      g_hash_table_insert(paths, ib_name_fold(path->name), path);
  }
  for (guint i = 0; g_hash_table_size(paths) > 0 && i < snapshot->layers->len; i++) {
    IbLayer *layer = snapshot->layers->pdata[i];
    g_autofree char *folded = ib_name_fold(layer->item.name);
    IbItem *path = g_hash_table_lookup(paths, folded);
    if (!path || layer->item.origin == IB_ORIGIN_USER || layer->item.origin == path->origin)
      continue;
    if (layer->item.origin == IB_ORIGIN_MADE)
      layer->picture.pixels =
          read_unfiltered(layer, twin_at(snapshot->layers, i, twins), snapshot->format);
    layer->item.origin = path->origin = IB_ORIGIN_RETOUCHED;
  }
}

void ib_read_pixels(IbSnapshot *snapshot, GimpImage *image, gboolean in_use,
                    gboolean (*progress)(double share)) {
  g_autofree GimpItem **items = (GimpItem **)gimp_image_get_layers(image);
  GimpImage *copy = in_use || any_holds_filters(items) ? gimp_image_duplicate(image) : NULL;
  if (copy) {
    ib_leftovers_mark(copy);
    gimp_image_undo_disable(copy);
    gimp_selection_none(copy);
  }
  g_autofree GimpItem **twins = copy ? (GimpItem **)gimp_image_get_layers(copy) : NULL;
  for (guint i = 0; i < snapshot->layers->len; i++) {
    IbLayer *layer = snapshot->layers->pdata[i];
    read_layer(layer, twin_at(snapshot->layers, i, twins), snapshot->format);
    GimpItem *item = gimp_item_get_by_id(layer->item.id);
    if (item && ib_item_was_made(item))
      read_origin(item, layer);
    if (progress)
      progress((i + 1.0) / snapshot->layers->len);
  }
  share_retouching(snapshot, twins);
  if (copy)
    gimp_image_delete(copy);
}
