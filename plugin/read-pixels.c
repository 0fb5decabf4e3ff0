/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/read-pixels.h"

#include "core/image/color-table.h"
#include "plugin/cleanup.h"
#include "plugin/gegl-filter.h"
#include "plugin/layers.h"

struct IbPixelReader {
  IbSnapshot *snapshot;
  GimpImage *copy;   /* NULL if the image itself is read */
  GimpItem **copies; /* the copy's top-level layers */
};

static gboolean any_holds_filters(GimpItem **items) {
  for (GimpItem **item = items; item && *item; item++)
    if (ib_layer_holds_filters(GIMP_LAYER(*item)))
      return TRUE;
  return FALSE;
}

/* The copy of a layer, among copies that run from the top; NULL if the image has since changed. */
static GimpItem *copy_at(const GPtrArray *layers, guint index, GimpItem **copies) {
  return copies && ib_count_items(copies) == layers->len ? copies[layers->len - 1 - index] : NULL;
}

static void copy_mask(GimpLayer *original, GimpLayer *copy) {
  GimpLayerMask *mask = gimp_layer_create_mask(copy, GIMP_ADD_MASK_BLACK);
  gimp_layer_add_mask(copy, mask);
  GimpDrawable *source = GIMP_DRAWABLE(gimp_layer_get_mask(original));
  g_autoptr(GeglBuffer) from = gimp_drawable_get_buffer(source);
  g_autoptr(GeglBuffer) to = gimp_drawable_get_buffer(GIMP_DRAWABLE(mask));
  gegl_buffer_copy(from, NULL, GEGL_ABYSS_NONE, to, NULL);
  gegl_buffer_flush(to);
  gimp_drawable_update(GIMP_DRAWABLE(mask), 0, 0, -1, -1);
}

/* GIMP's copy of a group has no mask if a filter in the group draws outside it. This gives them
 * back to the groups within the copy of `layer`. */
static void restore_masks(const IbLayer *layer, GimpLayer *copy) {
  g_autofree GimpItem **copies = layer->children ? gimp_item_get_children(GIMP_ITEM(copy)) : NULL;
  for (guint i = 0; layer->children && i < layer->children->len; i++) {
    const IbLayer *child = layer->children->pdata[i];
    GimpLayer *own = GIMP_LAYER(copy_at(layer->children, i, copies));
    GimpLayer *original = child->children && own ? gimp_layer_get_by_id(child->item.id) : NULL;
    if (!original)
      continue;
    gimp_item_set_lock_content(GIMP_ITEM(own), FALSE);
    restore_masks(child, own);
    if (ib_layer_applied_mask(original) && !gimp_layer_get_mask(own))
      copy_mask(original, own);
  }
}

/* Puts a copy of `source` alone in a new group, and returns the copy. Merging that group has GIMP
 * draw it with its filters. Merging the layer itself would not do: a Pass through group takes in
 * all the layers below it, or crashes GIMP if it is empty. */
static GimpLayer *copy_alone(GimpLayer *source) {
  GimpImage *image = gimp_item_get_image(GIMP_ITEM(source));
  GimpLayer *group = GIMP_LAYER(gimp_group_layer_new(image, NULL));
  gimp_layer_set_mode(group, GIMP_LAYER_MODE_NORMAL);
  gimp_image_insert_layer(image, group, NULL, 0);

  /* Each is inserted before the next is made, as Cancel strands a layer that is in no image. */
  GimpLayer *copy = gimp_layer_copy(source);
  gimp_image_insert_layer(image, copy, group, 0);
  gimp_item_set_lock_visibility(GIMP_ITEM(copy), FALSE);
  gimp_item_set_lock_content(GIMP_ITEM(copy), FALSE);
  gimp_item_set_visible(GIMP_ITEM(copy), TRUE);
  gimp_layer_set_mode(copy, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_opacity(copy, 100);
  if (gimp_layer_get_mask(copy))
    gimp_layer_remove_mask(copy, GIMP_MASK_DISCARD);
  return copy;
}

static GimpLayer *merge_parent(GimpLayer *copy) {
  return gimp_group_layer_merge(GIMP_GROUP_LAYER(gimp_item_get_parent(GIMP_ITEM(copy))));
}

/* Has GIMP draw the layer with its filters, but not its mask. It gets an alpha channel, without
 * which it would stay opaque. A clear pixel widens it by `margin` to the left and above. */
static GimpLayer *merge_alone(const IbLayer *layer, GimpLayer *source, int margin) {
  GimpImage *image = gimp_item_get_image(GIMP_ITEM(source));
  GimpLayer *copy = copy_alone(source);
  if (!layer->children)
    gimp_layer_add_alpha(copy);
  restore_masks(layer, copy);

  GimpLayer *corner = ib_layer_new(image, NULL, 1, 1);
  gimp_layer_set_offsets(corner, layer->bounds.x - margin, layer->bounds.y - margin);
  gimp_image_insert_layer(image, corner, GIMP_LAYER(gimp_item_get_parent(GIMP_ITEM(copy))), 0);
  return merge_parent(copy);
}

/* A merged group is as large as all that its filters draw, but still starts at the group's corner,
 * and so lacks what they draw to the left and above. Its size says how much room that needs. */
static IbPixels *render_alone(const IbLayer *layer, GimpLayer *source, const Babl *format) {
  GimpImage *image = gimp_item_get_image(GIMP_ITEM(source));
  GimpLayer *merged = merge_alone(layer, source, 0);
  IbRect drawn = ib_layer_bounds(merged);
  int overhang = MAX(drawn.width - layer->bounds.width, drawn.height - layer->bounds.height);
  if (overhang > 0) {
    gimp_image_remove_layer(image, merged);
    merged = merge_alone(layer, source, overhang);
  }
  IbPixels *pixels = ib_layer_read(merged, format);
  gimp_image_remove_layer(image, merged);
  return pixels;
}

/* Has GIMP run one of the group's filters on a lattice of colours, in place of its children. */
static IbFilter learn_color_filter(GimpLayer *group, guint index, const Babl *format) {
  GimpImage *image = gimp_item_get_image(GIMP_ITEM(group));
  GimpLayer *copy = copy_alone(group);
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(GIMP_DRAWABLE(copy));
  for (guint i = 0; i < ib_count_items(filters); i++)
    gimp_drawable_filter_set_visible(filters[i], i == index);
  g_autofree GimpItem **children = gimp_item_get_children(GIMP_ITEM(copy));
  for (guint i = 0; i < ib_count_items(children); i++)
    gimp_image_remove_layer(image, GIMP_LAYER(children[i]));

  g_autoptr(IbPixels) lattice = ib_color_table_lattice(format);
  GimpLayer *layer = ib_layer_new(image, NULL, lattice->rect.width, lattice->rect.height);
  ib_layer_write(layer, &lattice, 1);
  /* Off the canvas, a filter that is confined to a selection cannot change only some colours. */
  lattice->rect.y = -lattice->rect.height;
  gimp_layer_set_offsets(layer, 0, lattice->rect.y);
  gimp_image_insert_layer(image, layer, copy, 0);
  GimpLayer *merged = merge_parent(copy);
  g_autoptr(IbPixels) mapped = ib_layer_read(merged, format);
  gimp_image_remove_layer(image, merged);
  return ib_color_table_filter(lattice, mapped);
}

/* GIMP's own operations exist only in its process, but all except Offset just map colours. */
static gboolean is_color_tool(const char *operation) {
  return g_str_has_prefix(operation, "gimp:") && !g_str_equal(operation, "gimp:offset");
}

static void read_filters(IbLayer *layer, GimpLayer *group, const Babl *format) {
  layer->filters = ib_filters_new();
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(GIMP_DRAWABLE(group));
  for (guint i = ib_count_items(filters); i-- > 0;) {
    if (!gimp_drawable_filter_get_visible(filters[i]))
      continue;
    g_autofree char *operation = gimp_drawable_filter_get_operation_name(filters[i]);
    if (is_color_tool(operation))
      g_array_append_vals(layer->filters, (IbFilter[]){learn_color_filter(group, i, format)}, 1);
    else if (ib_gegl_can_run(operation))
      g_array_append_vals(layer->filters, (IbFilter[]){ib_gegl_filter_new(filters[i], format)}, 1);
    else
      layer->lacks_filter = TRUE;
  }
}

/* Sets the layer's pixels, and keeps its mask and filters if they can be needed apart. */
static void read_look(IbLayer *layer, GimpLayer *source, gboolean is_copy, gboolean is_top,
                      const Babl *format) {
  gboolean is_empty_group = layer->children && layer->children->len == 0;
  g_autoptr(IbPixels) pixels = is_empty_group                    ? NULL
                               : !ib_layer_holds_filters(source) ? ib_layer_read(source, format)
                               : is_copy ? render_alone(layer, source, format)
                                         : NULL;
  /* The copy of a group may have lost its mask: see restore_masks(). */
  GimpLayer *owner = layer->children && !gimp_layer_get_mask(source)
                         ? gimp_layer_get_by_id(layer->item.id)
                         : source;
  GimpLayerMask *applied = owner ? ib_layer_applied_mask(owner) : NULL;
  g_autoptr(IbPixels) mask = applied ? ib_mask_read(applied, format) : NULL;
  layer->picture.pixels = ib_pixels_masked(pixels, mask);
  if (!is_top && !layer->passes_through)
    return;
  layer->mask = ib_pixels_ref(mask);
  layer->unmasked = mask ? ib_pixels_ref(pixels) : NULL;
  if (layer->children && is_copy && ib_layer_has_visible_filters(source))
    read_filters(layer, source, format);
}

static void read_layer(IbLayer *layer, GimpItem *copy, gboolean is_top, const Babl *format) {
  /* The user can work in GIMP meanwhile, and may have deleted the layer. */
  GimpLayer *source = copy ? GIMP_LAYER(copy) : gimp_layer_get_by_id(layer->item.id);
  if (!source || layer->picture.pixels || layer->mask || layer->filters)
    return;
  read_look(layer, source, copy != NULL, is_top, format);
  g_autofree GimpItem **copies = copy && layer->children ? gimp_item_get_children(copy) : NULL;
  for (guint i = 0; layer->children && i < layer->children->len; i++)
    read_layer(layer->children->pdata[i], copy_at(layer->children, i, copies), FALSE, format);
}

IbPixelReader *ib_pixel_reader_new(IbSnapshot *snapshot, GimpImage *image, gboolean in_use) {
  IbPixelReader *reader = g_new0(IbPixelReader, 1);
  reader->snapshot = snapshot;
  g_autofree GimpItem **items = (GimpItem **)gimp_image_get_layers(image);
  reader->copy = in_use || any_holds_filters(items) ? gimp_image_duplicate(image) : NULL;
  if (reader->copy) {
    ib_cleanup_mark(reader->copy);
    gimp_image_undo_disable(reader->copy);
    gimp_selection_none(reader->copy);
    reader->copies = ib_list_top_layers(snapshot, image, reader->copy);
  }
  return reader;
}

void ib_pixel_reader_free(IbPixelReader *reader) {
  if (reader->copy)
    gimp_image_delete(reader->copy);
  g_free(reader->copies);
  g_free(reader);
}

void ib_pixel_reader_read(IbPixelReader *reader, guint index) {
  const GPtrArray *layers = reader->snapshot->layers;
  read_layer(layers->pdata[index], copy_at(layers, index, reader->copies), TRUE,
             reader->snapshot->format);
}
