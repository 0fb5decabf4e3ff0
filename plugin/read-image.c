/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/read-image.h"

#include "core/read/names.h"
#include "plugin/layers.h"
#include "plugin/leftovers.h"
#include "plugin/parasites.h"
#include "plugin/paths.h"
#include "plugin/vector-layer.h"

static guint count(gconstpointer items) {
  guint n = 0;
  while (items && ((gpointer const *)items)[n])
    n++;
  return n;
}

static gboolean has_filters(GimpItem *item) {
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(GIMP_DRAWABLE(item));
  return count(filters) > 0;
}

static gboolean any_has_filters(GimpItem **items) {
  for (guint i = 0; i < count(items); i++) {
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

static IbBlend blend_of(GimpLayer *layer) {
  switch (gimp_layer_get_mode(layer)) {
  case GIMP_LAYER_MODE_NORMAL:
  case GIMP_LAYER_MODE_NORMAL_LEGACY:
  case GIMP_LAYER_MODE_PASS_THROUGH:
    return IB_BLEND_NORMAL;
  case GIMP_LAYER_MODE_MULTIPLY:
  case GIMP_LAYER_MODE_MULTIPLY_LEGACY:
    return IB_BLEND_MULTIPLY;
  default:
    return IB_BLEND_OTHER;
  }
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

static void read_layers(IbSnapshot *snapshot, IbLayer *group, GimpItem **items, GimpItem **twins);

/* The user can work in GIMP meanwhile, and an item that has gone has no name. */
static void read_layer(IbSnapshot *snapshot, IbLayer *group, GimpItem *item, GimpItem *twin) {
  g_autofree char *name = gimp_item_get_name(item);
  if (!name)
    return;
  IbLayer *layer = ib_snapshot_add_layer(snapshot, group, gimp_item_get_id(item), name);
  layer->visible = gimp_item_get_visible(item);
  layer->is_text = GIMP_IS_TEXT_LAYER(item);
  layer->bounds = ib_layer_bounds(GIMP_LAYER(item));
  layer->picture.opacity = gimp_layer_get_opacity(GIMP_LAYER(item)) / 100;
  layer->picture.blend = blend_of(GIMP_LAYER(item));
  ib_vector_layer_read(item, layer, snapshot);

  /* A group's twin is read before the twins in it are changed. */
  gboolean merges = twin && has_filters(twin);
  if (!merges)
    layer->picture.pixels = ib_layer_read(GIMP_LAYER(twin ? twin : item), snapshot->format);
  if (gimp_item_is_group(item)) {
    g_autofree GimpItem **children = gimp_item_get_children(item);
    g_autofree GimpItem **twin_children = twin ? gimp_item_get_children(twin) : NULL;
    ib_layer_make_group(layer);
    layer->has_effects = has_filters(item) || (gimp_layer_get_mask(GIMP_LAYER(item)) &&
                                               gimp_layer_get_apply_mask(GIMP_LAYER(item)));
    read_layers(snapshot, layer, children, twin_children);
  }
  if (merges)
    layer->picture.pixels = ib_layer_read(merge_filters(twin), snapshot->format);

  if (!group && ib_item_was_made(item))
    read_origin(item, layer);
}

static void read_layers(IbSnapshot *snapshot, IbLayer *group, GimpItem **items, GimpItem **twins) {
  guint n = count(items);
  gboolean has_twins = twins && count(twins) == n;
  for (guint i = n; i-- > 0;)
    read_layer(snapshot, group, items[i], has_twins ? twins[i] : NULL);
}

static void read_paths(IbSnapshot *snapshot, GimpImage *image) {
  g_autofree GimpPath **paths = gimp_image_get_paths(image);
  for (guint i = count(paths); i-- > 0;) {
    GimpItem *item = GIMP_ITEM(paths[i]);
    g_autofree char *name = gimp_item_get_name(item);
    if (!name)
      continue;
    IbPath *path = ib_snapshot_add_path(snapshot, gimp_item_get_id(item), name);
    ib_path_read(paths[i], path->curves);
    path->item.origin = ib_item_origin(item, ib_path_hash(path->curves));
    path->is_as_made =
        path->item.origin != IB_ORIGIN_USER && ib_item_has_hash(item, ib_path_hash(path->curves));
  }
}

static void read_stamps(const GPtrArray *items) {
  for (guint i = 0; i < items->len; i++) {
    IbItem *item = items->pdata[i];
    item->tattoo = gimp_item_get_tattoo(gimp_item_get_by_id(item->id));
    item->stamp = ib_item_get_stamp(gimp_item_get_by_id(item->id));
  }
}

static void read_document(IbSnapshot *snapshot, GimpImage *image) {
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(snapshot);
  read_stamps(layers);
  read_stamps(snapshot->paths);
  snapshot->document = ib_image_get_document(image);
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
    GimpItem *source = count(twins) == snapshot->layers->len ? twins[snapshot->layers->len - 1 - i]
                                                             : gimp_item_get_by_id(layer->item.id);
    if (layer->item.origin == IB_ORIGIN_MADE)
      layer->picture.pixels = ib_layer_read(GIMP_LAYER(source), snapshot->format);
    layer->item.origin = path->origin = IB_ORIGIN_RETOUCHED;
  }
}

GimpLayer *ib_top_level_layer(GimpDrawable *drawable) {
  GimpItem *item = GIMP_ITEM(drawable);
  if (GIMP_IS_LAYER_MASK(item))
    item = GIMP_ITEM(gimp_layer_from_mask(GIMP_LAYER_MASK(item)));
  if (!GIMP_IS_LAYER(item))
    return NULL;
  for (GimpItem *parent; (parent = gimp_item_get_parent(item));)
    item = parent;
  return GIMP_LAYER(item);
}

static void mark_selected(IbSnapshot *snapshot, GimpDrawable *drawable) {
  GimpLayer *top = ib_top_level_layer(drawable);
  for (guint i = 0; top && i < snapshot->layers->len; i++) {
    IbLayer *layer = snapshot->layers->pdata[i];
    layer->selected |= layer->item.id == gimp_item_get_id(GIMP_ITEM(top));
  }
}

static IbSnapshot *read_image(GimpImage *image, gboolean is_in_use) {
  IbSnapshot *snapshot = ib_snapshot_new(gimp_image_get_width(image), gimp_image_get_height(image),
                                         ib_image_format(image));
  snapshot->id = gimp_image_get_id(image);
  g_autofree GimpItem **items = (GimpItem **)gimp_image_get_layers(image);
  GimpImage *copy = is_in_use || any_has_filters(items) ? gimp_image_duplicate(image) : NULL;
  g_autofree GimpItem **twins = copy ? (GimpItem **)gimp_image_get_layers(copy) : NULL;
  if (copy) {
    ib_leftovers_mark(copy);
    gimp_selection_none(copy);
  }
  read_layers(snapshot, NULL, items, twins);
  read_paths(snapshot, image);
  read_document(snapshot, image);
  share_retouching(snapshot, twins);
  if (copy)
    gimp_image_delete(copy);
  return snapshot;
}

IbSnapshot *ib_read_image_in_use(GimpImage *image) {
  return read_image(image, TRUE);
}

IbSnapshot *ib_read_image(GimpImage *image, GimpDrawable **selected) {
  IbSnapshot *snapshot = read_image(image, FALSE);

  /* A script that names no drawables means those selected in the image. */
  g_autofree GimpDrawable **own = count(selected) ? NULL : gimp_image_get_selected_drawables(image);
  for (GimpDrawable **drawable = own ? own : selected; drawable && *drawable; drawable++)
    mark_selected(snapshot, *drawable);
  return snapshot;
}
