/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/read-pixels.h"

#include "core/read/names.h"
#include "plugin/layers.h"
#include "plugin/leftovers.h"
#include "plugin/parasites.h"

static gboolean has_filters(GimpItem *item) {
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(GIMP_DRAWABLE(item));
  return ib_count_items(filters) > 0;
}

static gboolean any_has_filters(GimpItem **items) {
  for (guint i = 0; items && items[i]; i++) {
    g_autofree GimpItem **children =
        gimp_item_is_group(items[i]) ? gimp_item_get_children(items[i]) : NULL;
    if (has_filters(items[i]) || any_has_filters(children))
      return TRUE;
  }
  return FALSE;
}

/* A layer's buffer lacks its filters, so they are merged into its twin in a copy of the image. */
static GimpLayer *merge_filters(GimpItem *twin) {
  gimp_item_set_lock_content(twin, FALSE);
  gimp_item_set_lock_visibility(twin, FALSE);
  gimp_item_set_visible(twin, TRUE);
  if (gimp_item_is_group(twin))
    return gimp_group_layer_merge(GIMP_GROUP_LAYER(twin));
  gimp_drawable_merge_filters(GIMP_DRAWABLE(twin));
  return GIMP_LAYER(twin);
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

/* A group's twin is read before the twins in it are changed. */
static void read_layer(IbLayer *layer, GimpItem *twin, const Babl *format) {
  gboolean merges = twin && has_filters(twin);
  if (!merges)
    layer->picture.pixels = read_unfiltered(layer, twin, format);
  if (layer->children) {
    g_autofree GimpItem **twins = twin ? gimp_item_get_children(twin) : NULL;
    layer->has_effects |= merges;
    for (guint i = 0; i < layer->children->len; i++)
      read_layer(layer->children->pdata[i], twin_at(layer->children, i, twins), format);
  }
  if (merges)
    layer->picture.pixels = ib_layer_read(merge_filters(twin), format);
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
  GimpImage *copy = in_use || any_has_filters(items) ? gimp_image_duplicate(image) : NULL;
  if (copy) {
    ib_leftovers_mark(copy);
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
