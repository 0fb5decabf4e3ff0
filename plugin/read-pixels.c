/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/read-pixels.h"

#include "plugin/cleanup.h"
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

/* GIMP's copy of a group has no mask if a filter in the group draws outside it. */
static void restore_masks(const IbLayer *layer, GimpLayer *copy) {
  GimpLayer *original = layer->children && copy ? gimp_layer_get_by_id(layer->item.id) : NULL;
  if (!original)
    return;
  gimp_item_set_lock_content(GIMP_ITEM(copy), FALSE);
  g_autofree GimpItem **copies = gimp_item_get_children(GIMP_ITEM(copy));
  for (guint i = 0; i < layer->children->len; i++)
    restore_masks(layer->children->pdata[i], GIMP_LAYER(copy_at(layer->children, i, copies)));
  if (gimp_layer_get_mask(original) && gimp_layer_get_apply_mask(original) &&
      !gimp_layer_get_mask(copy))
    copy_mask(original, copy);
}

/* Has GIMP draw the layer alone, with its filters and mask, by merging a new group that holds a
 * copy of `source`. Merging the layer itself would not do: a Pass through group takes in all the
 * layers below it, or crashes GIMP if it is empty, and a layer with no alpha channel stays opaque.
 * A clear pixel widens the group by `margin` to the left and above. */
static GimpLayer *merge_alone(const IbLayer *layer, GimpLayer *source, int margin) {
  GimpImage *image = gimp_item_get_image(GIMP_ITEM(source));
  GimpLayer *group = GIMP_LAYER(gimp_group_layer_new(image, NULL));
  gimp_layer_set_mode(group, GIMP_LAYER_MODE_NORMAL);
  gimp_image_insert_layer(image, group, NULL, 0);

  /* Each is inserted before the next is made, as Cancel strands a layer that is in no image. */
  GimpLayer *copy = gimp_layer_copy(source);
  gimp_image_insert_layer(image, copy, group, 0);
  gimp_item_set_lock_visibility(GIMP_ITEM(copy), FALSE);
  gimp_item_set_visible(GIMP_ITEM(copy), TRUE);
  gimp_layer_set_mode(copy, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_opacity(copy, 100);
  if (!layer->children)
    gimp_layer_add_alpha(copy);
  restore_masks(layer, copy);
  if (gimp_layer_get_mask(copy))
    gimp_layer_set_show_mask(copy, FALSE);

  GimpLayer *corner = ib_layer_new(image, NULL, 1, 1);
  gimp_layer_set_offsets(corner, layer->bounds.x - margin, layer->bounds.y - margin);
  gimp_image_insert_layer(image, corner, group, 0);
  return gimp_group_layer_merge(GIMP_GROUP_LAYER(group));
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

static void read_layer(IbLayer *layer, GimpItem *copy, const Babl *format) {
  /* The user can work in GIMP meanwhile, and may have deleted the layer. */
  GimpLayer *source = copy ? GIMP_LAYER(copy) : gimp_layer_get_by_id(layer->item.id);
  gboolean is_empty_group = layer->children && layer->children->len == 0;
  if (!source || is_empty_group || layer->picture.pixels)
    return;
  if (!ib_layer_holds_filters(source))
    layer->picture.pixels = ib_layer_read(source, format);
  else if (copy)
    layer->picture.pixels = render_alone(layer, source, format);

  g_autofree GimpItem **copies = copy && layer->children ? gimp_item_get_children(copy) : NULL;
  for (guint i = 0; layer->children && i < layer->children->len; i++)
    read_layer(layer->children->pdata[i], copy_at(layer->children, i, copies), format);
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
    reader->copies = (GimpItem **)gimp_image_get_layers(reader->copy);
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
  read_layer(layers->pdata[index], copy_at(layers, index, reader->copies),
             reader->snapshot->format);
}
