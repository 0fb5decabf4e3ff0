/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/write-scene.h"

#include <glib/gi18n-lib.h>

#include "core/document/image-changes.h"
#include "core/edit/ids.h"
#include "core/model/renaming.h"
#include "core/model/tally.h"
#include "plugin/layer-modes.h"
#include "plugin/layers.h"
#include "plugin/parasites.h"
#include "plugin/paths.h"
#include "plugin/read-image.h"

struct IbSceneWriter {
  GimpImage *image;
  gboolean is_source;
  GHashTable *ids;    /* from a scene's item id to GIMP's, where they differ */
  GHashTable *spares; /* from the id of a removed item to that of its copy, which is in no stack */
};

/* The layers or the paths. */
typedef struct {
  IbSceneWriter *writer;
  const IbSnapshot *present;
  const GPtrArray *wanted; /* IbItem, bottom first */
  gboolean is_layers;
} Stack;

static int look_up(GHashTable *table, int id) {
  return GPOINTER_TO_INT(g_hash_table_lookup(table, GINT_TO_POINTER(id)));
}

static int gimp_id_of(const IbSceneWriter *writer, int id) {
  return look_up(writer->ids, id) ? look_up(writer->ids, id) : writer->is_source ? id : 0;
}

IbSceneWriter *ib_scene_writer_new(GimpImage *image, gboolean is_source) {
  IbSceneWriter *writer = g_new(IbSceneWriter, 1);
  *writer = (IbSceneWriter){g_object_ref(image), is_source, g_hash_table_new(NULL, NULL),
                            g_hash_table_new(NULL, NULL)};
  return writer;
}

static void delete_spare(gpointer id G_GNUC_UNUSED, gpointer spare, gpointer data G_GNUC_UNUSED) {
  if (gimp_item_id_is_valid(GPOINTER_TO_INT(spare)))
    gimp_item_delete(gimp_item_get_by_id(GPOINTER_TO_INT(spare)));
}

void ib_scene_writer_free(IbSceneWriter *writer) {
  /* An item that has outlived its image is not safe to touch. */
  if (gimp_image_is_valid(writer->image))
    g_hash_table_foreach(writer->spares, delete_spare, NULL);
  g_hash_table_unref(writer->spares);
  g_hash_table_unref(writer->ids);
  g_object_unref(writer->image);
  g_free(writer);
}

static void remove_item(const Stack *stack, const IbItem *item) {
  GimpItem *original = gimp_item_get_by_id(item->id);
  GimpItem *spare = stack->is_layers ? GIMP_ITEM(gimp_layer_copy(GIMP_LAYER(original)))
                                     : GIMP_ITEM(gimp_path_copy(GIMP_PATH(original)));
  g_hash_table_insert(stack->writer->spares, GINT_TO_POINTER(item->id),
                      GINT_TO_POINTER(gimp_item_get_id(spare)));
  if (stack->is_layers)
    gimp_image_remove_layer(stack->writer->image, GIMP_LAYER(original));
  else
    gimp_image_remove_path(stack->writer->image, GIMP_PATH(original));
}

/* Returns GIMP's ids of the items that stay, top first. */
static GArray *remove_unwanted(const Stack *stack) {
  g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < stack->wanted->len; i++)
    g_hash_table_add(wanted, GINT_TO_POINTER(gimp_id_of(stack->writer,
                                                        ((IbItem *)stack->wanted->pdata[i])->id)));
  GimpImage *image = stack->writer->image;
  g_autofree GimpItem **listed = stack->is_layers ? ib_list_top_layers(stack->present, image, image)
                                                  : (GimpItem **)gimp_image_get_paths(image);
  GArray *kept = ib_ids_new();
  for (GimpItem **item = listed; item && *item; item++) {
    int id = gimp_item_get_id(*item);
    const IbItem *existing = ib_snapshot_item(stack->present, id);
    if (!existing || g_hash_table_contains(wanted, GINT_TO_POINTER(id)))
      g_array_append_val(kept, id);
    else
      remove_item(stack, existing);
  }
  return kept;
}

static void paint(GimpLayer *layer, const IbPixels *pixels) {
  g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
  IbRect bounds = ib_layer_bounds(layer), rect = pixels->rect;
  gegl_buffer_set(buffer,
                  GEGL_RECTANGLE(rect.x - bounds.x, rect.y - bounds.y, rect.width, rect.height), 0,
                  pixels->format, pixels->data, GEGL_AUTO_ROWSTRIDE);
}

static GimpLayer *add_layer(GimpImage *image, const IbLayer *source, GimpLayer *group,
                            int position) {
  const IbPixels *pixels = source->children ? NULL : source->picture.pixels;
  IbRect rect = {0, 0, gimp_image_get_width(image), gimp_image_get_height(image)};
  rect = pixels ? ib_rect_union(rect, pixels->rect) : rect;
  GimpLayer *layer = source->children
                         ? GIMP_LAYER(gimp_group_layer_new(image, source->item.name))
                         : ib_layer_new(image, source->item.name, rect.width, rect.height);
  gimp_layer_set_offsets(layer, rect.x, rect.y);
  gimp_layer_set_opacity(layer, 100 * source->picture.opacity);
  gimp_item_set_visible(GIMP_ITEM(layer), source->visible);
  ib_layer_set_blend(layer, source->picture.blend);
  if (source->passes_through)
    gimp_layer_set_mode(layer, GIMP_LAYER_MODE_PASS_THROUGH);
  if (pixels)
    paint(layer, pixels);
  gimp_image_insert_layer(image, layer, group, position);
  for (guint i = 0; source->children && i < source->children->len; i++)
    add_layer(image, source->children->pdata[i], layer, 0);
  return layer;
}

static void add_curves(GimpPath *path, const IbPath *source) {
  for (guint i = 0; i < source->curves->len; i++)
    ib_path_add_curve(path, source->curves->pdata[i]);
}

static void reshape(GimpPath *path, const IbPath *source) {
  gboolean is_locked = gimp_item_get_lock_content(GIMP_ITEM(path));
  if (is_locked)
    gimp_item_set_lock_content(GIMP_ITEM(path), FALSE);
  gsize n = 0;
  g_autofree int *strokes = gimp_path_get_strokes(path, &n);
  for (gsize i = 0; i < n; i++)
    gimp_path_remove_stroke(path, strokes[i]);
  add_curves(path, source);
  if (is_locked)
    gimp_item_set_lock_content(GIMP_ITEM(path), TRUE);
}

/* Returns the kept copy of a removed item, updated to match the scene; or NULL. */
static GimpItem *take_spare(const Stack *stack, const IbItem *item) {
  int removed = gimp_id_of(stack->writer, item->id), id = look_up(stack->writer->spares, removed);
  if (!id)
    return NULL;
  g_hash_table_remove(stack->writer->spares, GINT_TO_POINTER(removed));
  GimpItem *spare = gimp_item_get_by_id(id);
  if (stack->is_layers)
    gimp_item_set_visible(spare, ((const IbLayer *)item)->visible);
  else
    reshape(GIMP_PATH(spare), (const IbPath *)item);
  return spare;
}

static GimpPath *new_path(GimpImage *image, const IbPath *source) {
  GimpPath *path = gimp_path_new(image, source->item.name);
  add_curves(path, source);
  /* Its layer may be empty, and a saved drawing should not look lost. */
  gimp_item_set_visible(GIMP_ITEM(path), TRUE);
  return path;
}

static GimpItem *add_item(const Stack *stack, const IbItem *item, IbStackPlace place) {
  GimpImage *image = stack->writer->image;
  GimpItem *spare = take_spare(stack, item);
  if (!stack->is_layers) {
    GimpPath *path = spare ? GIMP_PATH(spare) : new_path(image, (const IbPath *)item);
    gimp_image_insert_path(image, path, NULL, place.position);
    return GIMP_ITEM(path);
  }
  if (!spare)
    return GIMP_ITEM(add_layer(image, (const IbLayer *)item, place.group, place.position));
  gimp_image_insert_layer(image, GIMP_LAYER(spare), place.group, place.position);
  return spare;
}

static void update_item(const Stack *stack, const IbItem *existing, const IbItem *wanted) {
  GimpItem *item = gimp_item_get_by_id(existing->id);
  if (stack->is_layers &&
      ((const IbLayer *)existing)->visible != ((const IbLayer *)wanted)->visible)
    gimp_item_set_visible(item, ((const IbLayer *)wanted)->visible);
  if (!stack->is_layers && ib_path_hash(((const IbPath *)existing)->curves) !=
                               ib_path_hash(((const IbPath *)wanted)->curves))
    reshape(GIMP_PATH(item), (const IbPath *)wanted);
}

/* Just above the highest item that has yet to be placed, which may be in a folder; or the bottom.
 */
static IbStackPlace next_place(const GArray *unplaced) {
  return unplaced->len > 0 ? ib_place_above(gimp_item_get_by_id(g_array_index(unplaced, int, 0)))
                           : (IbStackPlace){NULL, G_MAXINT};
}

/* Adds, updates and reorders items from the top down. A vector layer's path may be in the image but
 * not in its list. */
static void arrange(const Stack *stack) {
  IbSceneWriter *writer = stack->writer;
  g_autoptr(GArray) unplaced = remove_unwanted(stack);
  for (guint i = stack->wanted->len; i-- > 0;) {
    const IbItem *wanted = stack->wanted->pdata[i];
    const IbItem *existing = ib_snapshot_item(stack->present, gimp_id_of(writer, wanted->id));
    if (!existing) {
      int id = gimp_item_get_id(add_item(stack, wanted, next_place(unplaced)));
      g_hash_table_insert(writer->ids, GINT_TO_POINTER(wanted->id), GINT_TO_POINTER(id));
      continue;
    }
    update_item(stack, existing, wanted);
    if (!ib_ids_have(unplaced, existing->id))
      continue;
    if (g_array_index(unplaced, int, 0) != existing->id) {
      IbStackPlace place = next_place(unplaced);
      gimp_image_reorder_item(writer->image, gimp_item_get_by_id(existing->id),
                              GIMP_ITEM(place.group), place.position);
    }
    ib_ids_toggle(unplaced, existing->id);
  }
}

/* GIMP alters a name that another item has yet to give up, so it takes two rounds. */
static void rename_all(const Stack *stack) {
  for (guint i = 0; i < 2 * stack->wanted->len; i++) {
    const IbItem *wanted = stack->wanted->pdata[i % stack->wanted->len];
    GimpItem *item = gimp_item_get_by_id(gimp_id_of(stack->writer, wanted->id));
    g_autofree char *name = item ? gimp_item_get_name(item) : NULL;
    if (name && !g_str_equal(name, wanted->name))
      gimp_item_set_name(item, wanted->name);
  }
}

/* An edit could make a group that was read as a folder look like one picture, so it gets a tag. */
static void tag_folders(const IbSceneWriter *writer, const IbSnapshot *wanted) {
  for (guint i = 0; i < wanted->layers->len; i++) {
    GimpItem *item =
        gimp_item_get_by_id(gimp_id_of(writer, ((IbItem *)wanted->layers->pdata[i])->id));
    while (item && (item = gimp_item_get_parent(item))) {
      g_autofree char *name = gimp_item_get_name(item);
      g_autofree char *tagged = g_strconcat(name, " (folder)", NULL);
      if (!ib_tags_parse(name).is_folder)
        gimp_item_set_name(item, tagged);
    }
  }
}

gboolean ib_scene_writer_save(IbSceneWriter *writer, const IbSnapshot *wanted, const char *document,
                              GError **error) {
  if (!ib_check_snapshot(wanted, error))
    return FALSE;
  g_autoptr(IbSnapshot) present = ib_read_outline(writer->image);
  if (!gimp_image_is_valid(writer->image))
    return ib_fail(error, IB_ERROR_HOST,
                   _("The image has been closed. Save puts this animation in a new image."));
  Stack stacks[] = {{writer, present, wanted->layers, TRUE},
                    {writer, present, wanted->paths, FALSE}};

  gimp_image_undo_group_start(writer->image);
  for (gsize i = 0; i < G_N_ELEMENTS(stacks); i++) {
    arrange(&stacks[i]);
    rename_all(&stacks[i]);
  }
  tag_folders(writer, wanted);
  g_autoptr(IbSnapshot) written = ib_document_needs_pixels(document, strlen(document))
                                      ? ib_read_image(writer->image)
                                      : ib_read_outline(writer->image);
  g_autoptr(IbDocumentChange) change = ib_document_store(written, document, error);
  if (change)
    ib_image_change_document(writer->image, change);
  gimp_image_undo_group_end(writer->image);
  gimp_displays_flush();
  return change != NULL;
}
