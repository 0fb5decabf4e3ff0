/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/read-pixels.h"

#include "core/image/color-table.h"
#include "core/image/confined-tool.h"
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

/* Returns a copy of the group, as copy_alone() does, that holds just `probe`, moved down by `y`,
 * and shows only one of its filters. */
static GimpLayer *start_trial(GimpLayer *group, guint index, IbPixels *probe, int y) {
  GimpImage *image = gimp_item_get_image(GIMP_ITEM(group));
  GimpLayer *draft = copy_alone(group);
  g_autofree GimpItem **children = gimp_item_get_children(GIMP_ITEM(draft));
  for (guint i = 0; i < ib_count_items(children); i++)
    gimp_image_remove_layer(image, GIMP_LAYER(children[i]));
  GimpLayer *layer = ib_layer_new(image, NULL, probe->rect.width, probe->rect.height);
  IbPixels at_origin = *probe;
  at_origin.rect.x = at_origin.rect.y = 0;
  ib_layer_write(layer, &(IbPixels *){&at_origin}, 1);
  gimp_layer_set_offsets(layer, probe->rect.x, probe->rect.y + y);
  gimp_image_insert_layer(image, layer, draft, 0);

  /* A filter's selection has moved with the group's corner. In a copy it is back in its place. */
  GimpLayer *copy = copy_alone(draft);
  gimp_image_remove_layer(image, GIMP_LAYER(gimp_item_get_parent(GIMP_ITEM(draft))));
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(GIMP_DRAWABLE(copy));
  for (guint i = 0; i < ib_count_items(filters); i++)
    gimp_drawable_filter_set_visible(filters[i], i == index);
  return copy;
}

static IbPixels *end_trial(GimpLayer *copy, const Babl *format) {
  GimpImage *image = gimp_item_get_image(GIMP_ITEM(copy));
  GimpLayer *merged = merge_parent(copy);
  IbPixels *result = ib_layer_read(merged, format);
  gimp_image_remove_layer(image, merged);
  return result;
}

/* What one of the group's filters makes of `probe`, when that is moved down by `y`. The result is
 * moved back, and is NULL if nothing is left. */
static IbPixels *try_filter(GimpLayer *group, guint index, IbPixels *probe, int y,
                            const Babl *format) {
  IbPixels *result = end_trial(start_trial(group, index, probe, y), format);
  if (result)
    result->rect.y -= y;
  return result;
}

static const Babl *eight_bits(const Babl *format) {
  return babl_format_with_space("R'G'B'A u8", babl_format_get_space(format));
}

/* Opaque pixels of random colours, as large as the canvas. */
static IbPixels *new_noise(GimpLayer *group, const Babl *format) {
  GimpImage *image = gimp_item_get_image(GIMP_ITEM(group));
  IbRect canvas = {0, 0, gimp_image_get_width(image), gimp_image_get_height(image)};
  IbPixels *noise = ib_pixels_new(canvas, eight_bits(format));
  g_autoptr(GRand) random = g_rand_new_with_seed(0);
  for (gsize i = 0; i < 4 * ib_rect_area(canvas); i++)
    noise->data[i] = i % 4 == 3 ? 255 : (guint8)g_rand_int(random);
  return noise;
}

/* Whether a filter's result, which may be NULL, is the opaque probe to within its rounding. */
static gboolean is_unchanged(const IbPixels *probe, const IbPixels *result) {
  if (!result)
    return FALSE;
  g_autoptr(IbPixels) before = ib_pixels_convert(probe, eight_bits(probe->format));
  g_autoptr(IbPixels) after = ib_pixels_convert(result, before->format);
  return ib_pixels_equal(before, after);
}

typedef struct {
  GimpLayer *group;
  guint index;
  const Babl *format;
} Trial;

static IbPixels *try_in_place(IbPixels *probe, gpointer data) {
  const Trial *trial = data;
  return try_filter(trial->group, trial->index, probe, 0, trial->format);
}

static void read_confined_tool(IbLayer *layer, Trial trial) {
  g_autoptr(IbPixels) noise = new_noise(trial.group, trial.format);
  g_autoptr(IbPixels) result = try_in_place(noise, &trial);
  if (is_unchanged(noise, result))
    return;
  IbFilter filter = ib_learn_confined_tool(noise, result, try_in_place, &trial);
  g_array_append_val(layer->filters, filter);
}

/* libgimp does not give a filter's selection, s. But if the filter turns opaque pixels into ones
 * with alpha a, it takes away s * a of them in Erase mode, and s * (1 - a) in Replace mode. This
 * fetches the filter's settings, which for Curves would crash GIMP 3.0. */
static IbPixels *learn_selection(GimpLayer *group, guint index, const Babl *format) {
  g_autoptr(IbPixels) noise = new_noise(group, format);
  IbRect canvas = noise->rect;
  g_autoptr(IbPixels) erased = NULL, replaced = NULL;
  for (int erases = 0; erases < 2; erases++) {
    GimpLayer *copy = start_trial(group, index, noise, 0);
    g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(GIMP_DRAWABLE(copy));
    if (index < ib_count_items(filters))
      ib_gegl_set_mode(filters[index], erases ? GIMP_LAYER_MODE_ERASE : GIMP_LAYER_MODE_REPLACE);
    *(erases ? &erased : &replaced) = end_trial(copy, format);
  }
  IbPixels *selection = ib_pixels_new(canvas, babl_format("YA u16"));
  for (int y = 0; y < canvas.height; y++)
    for (int x = 0; x < canvas.width; x++) {
      float left = (erased ? ib_pixels_color(erased, x, y).a : 0) +
                   (replaced ? ib_pixels_color(replaced, x, y).a : 0);
      ib_pixels_set(selection, x, y, 1, &(IbColor){.a = ib_clamp01(2 - left)});
    }
  return selection;
}

/* GIMP's own operations exist only in its process, but all except Offset just map colours. */
static gboolean is_color_tool(const char *operation) {
  return g_str_has_prefix(operation, "gimp:") && !g_str_equal(operation, "gimp:offset");
}

/* Each filter is first tried on a lattice of colours that lies off the canvas. That gives a colour
 * tool's table, and shows whether a filter may be confined to a selection, as it does nothing
 * there. */
static void read_filter(IbLayer *layer, GimpLayer *group, GimpDrawableFilter *source, guint index,
                        const Babl *format) {
  g_autofree char *operation = gimp_drawable_filter_get_operation_name(source);
  gboolean runs_here = operation && ib_gegl_can_run(operation);
  if (!runs_here && !(operation && is_color_tool(operation))) {
    layer->lacks_filter = TRUE;
    return;
  }
  g_autoptr(IbPixels) lattice = ib_color_table_lattice(IB_TABLE_LEVELS, format);
  g_autoptr(IbPixels) mapped = try_filter(group, index, lattice, -lattice->rect.height, format);
  gboolean is_idle = is_unchanged(lattice, mapped);
  if (is_idle && !runs_here) {
    read_confined_tool(layer, (Trial){group, index, format});
    return;
  }
  IbFilter filter =
      runs_here ? ib_gegl_filter_new(source, format) : ib_color_table_filter(lattice, mapped);
  filter.selection = is_idle ? learn_selection(group, index, format) : NULL;
  g_array_append_val(layer->filters, filter);
}

static void read_filters(IbLayer *layer, GimpLayer *group, const Babl *format) {
  layer->filters = ib_filters_new();
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(GIMP_DRAWABLE(group));
  for (guint i = ib_count_items(filters); i-- > 0;)
    if (gimp_drawable_filter_get_visible(filters[i]))
      read_filter(layer, group, filters[i], i, format);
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
