/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/read-image.h"

#include <glib/gi18n-lib.h>

#include "core/model/tally.h"
#include "core/read/folders.h"
#include "core/system/memory.h"
#include "plugin/apng-frames.h"
#include "plugin/layer-modes.h"
#include "plugin/layers.h"
#include "plugin/made-items.h"
#include "plugin/parasites.h"
#include "plugin/paths.h"
#include "plugin/read-origins.h"
#include "plugin/stopwatch.h"
#include "plugin/vector-layer.h"

/* Whether a Pass through group's visible children look the same if they are first merged, and then
 * blended in one mode. If so, sets `blend` to that. */
static gboolean find_common_blend(const IbLayer *group, IbBlend *blend) {
  guint count = 0;
  *blend = IB_BLEND_NORMAL;
  for (guint i = 0; i < group->children->len; i++) {
    const IbLayer *child = group->children->pdata[i];
    if (!child->visible)
      continue;
    if (child->passes_through ||
        (count++ > 0 && (child->picture.blend != *blend || !ib_blend_covers(*blend))))
      return FALSE;
    *blend = child->picture.blend;
  }
  return TRUE;
}

/* Most Pass through groups hold only Normal layers, and are then read as the pictures they are. */
static void read_pass_through(GimpLayer *source, IbLayer *group) {
  IbBlend common;
  gboolean is_whole = group->picture.opacity == 1 && !ib_layer_applied_mask(source);
  group->passes_through =
      ib_layer_has_visible_filters(source) || !find_common_blend(group, &common) ||
      !(is_whole || (ib_blend_covers(common) && common == group->picture.blend));
  if (!group->passes_through)
    group->picture.blend = common;
}

/* The user can work in GIMP meanwhile, and an item that has gone has no name. */
static void read_layers(IbSnapshot *snapshot, IbLayer *group, GimpItem **items) {
  for (guint i = ib_count_items(items); i-- > 0;) {
    GimpItem *item = items[i];
    g_autofree char *name = gimp_item_get_name(item);
    if (!name)
      continue;
    IbLayer *layer = ib_snapshot_add_layer(snapshot, group, gimp_item_get_id(item), name);
    layer->visible = gimp_item_get_visible(item);
    layer->is_text = GIMP_IS_TEXT_LAYER(item);
    layer->bounds = ib_layer_bounds(GIMP_LAYER(item));
    layer->picture.opacity = gimp_layer_get_opacity(GIMP_LAYER(item)) / 100;
    layer->picture.blend = ib_layer_get_blend(GIMP_LAYER(item), snapshot->format);
    layer->is_floating = gimp_layer_is_floating_sel(GIMP_LAYER(item));
    layer->apng = ib_apng_frame_read(item);
    ib_vector_layer_read(item, layer, snapshot);
    if (gimp_item_is_group(item)) {
      g_autofree GimpItem **children = gimp_item_get_children(item);
      ib_layer_make_group(layer);
      read_layers(snapshot, layer, children);
      if (gimp_layer_get_mode(GIMP_LAYER(item)) == GIMP_LAYER_MODE_PASS_THROUGH)
        read_pass_through(GIMP_LAYER(item), layer);
    }
  }
}

static void read_paths(IbSnapshot *snapshot, GimpImage *image) {
  g_autofree GimpPath **paths = gimp_image_get_paths(image);
  for (guint i = ib_count_items(paths); i-- > 0;) {
    GimpItem *item = GIMP_ITEM(paths[i]);
    g_autofree char *name = gimp_item_get_name(item);
    if (!name)
      continue;
    IbPath *path = ib_snapshot_add_path(snapshot, gimp_item_get_id(item), name);
    ib_path_read(paths[i], path->curves);
    path->item.origin = ib_item_was_made(item) ? IB_ORIGIN_MADE : IB_ORIGIN_USER;
  }
}

static void read_stamps(const GPtrArray *items) {
  for (guint i = 0; i < items->len; i++) {
    IbItem *item = items->pdata[i];
    item->tattoo = gimp_item_get_tattoo(gimp_item_get_by_id(item->id));
    item->stamp = ib_item_get_stamp(gimp_item_get_by_id(item->id));
  }
}

static gboolean is_plain_group(const IbLayer *group) {
  GimpLayer *source = gimp_layer_get_by_id(group->item.id);
  GimpLayerMode mode = source ? gimp_layer_get_mode(source) : GIMP_LAYER_MODE_NORMAL;
  return source && group->picture.opacity == 1 && !ib_layer_has_visible_filters(source) &&
         !gimp_layer_get_mask(source) &&
         (mode == GIMP_LAYER_MODE_NORMAL || mode == GIMP_LAYER_MODE_NORMAL_LEGACY ||
          mode == GIMP_LAYER_MODE_PASS_THROUGH);
}

static gboolean read_record(IbItem *item) {
  if (item->origin == IB_ORIGIN_USER && !item->copies)
    item->copies = ib_item_get_text(gimp_item_get_by_id(item->id), IB_COPIES_PARASITE);
  return item->copies != NULL;
}

/* A copy that has been put away in a group still needs its state in the original's record. */
static void read_copies(IbSnapshot *snapshot) {
  gboolean has_any = FALSE;
  for (guint i = 0; i < snapshot->layers->len; i++)
    has_any |= read_record(snapshot->layers->pdata[i]);
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(snapshot);
  for (guint i = 0; has_any && i < layers->len; i++)
    if (!g_ptr_array_find(snapshot->layers, layers->pdata[i], NULL))
      read_record(layers->pdata[i]);
}

/* A group that the document refers to is no folder, so those are opened once stamps are known. */
static void read_document(IbSnapshot *snapshot, GimpImage *image) {
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(snapshot);
  read_stamps(layers);
  read_stamps(snapshot->paths);
  ib_open_folders(snapshot, is_plain_group);
  read_copies(snapshot);
  for (guint i = 0; i < snapshot->layers->len; i++) {
    IbItem *item = snapshot->layers->pdata[i];
    item->is_added_key = item->origin == IB_ORIGIN_USER &&
                         ib_item_has_parasite(gimp_item_get_by_id(item->id), IB_ADDED_KEY_PARASITE);
  }
  snapshot->document = ib_image_get_document(image);
}

static gboolean is_within(GimpItem *item, const GimpItem *ancestor) {
  while (item && item != ancestor)
    item = gimp_item_get_parent(item);
  return item != NULL;
}

/* Selecting a layer in a group selects the group, and selecting a folder selects its layers. */
static void mark_selected(IbSnapshot *snapshot, GimpDrawable *drawable) {
  GimpItem *item = GIMP_ITEM(drawable);
  if (GIMP_IS_LAYER_MASK(item))
    item = GIMP_ITEM(gimp_layer_from_mask(GIMP_LAYER_MASK(item)));
  for (GimpItem *own = item; own; own = gimp_item_get_parent(own))
    for (guint i = 0; i < snapshot->layers->len; i++) {
      IbLayer *layer = snapshot->layers->pdata[i];
      if (layer->item.id == gimp_item_get_id(own)) {
        layer->selected = TRUE;
        return;
      }
    }
  for (guint i = 0; gimp_item_is_group(item) && i < snapshot->layers->len; i++) {
    IbLayer *layer = snapshot->layers->pdata[i];
    layer->selected |= is_within(gimp_item_get_by_id(layer->item.id), item);
  }
}

IbSnapshot *ib_read_outline(GimpImage *image) {
  IbSnapshot *snapshot = ib_snapshot_new(gimp_image_get_width(image), gimp_image_get_height(image),
                                         ib_image_format(image));
  snapshot->id = gimp_image_get_id(image);
  g_autofree GimpItem **layers = (GimpItem **)gimp_image_get_layers(image);
  read_layers(snapshot, NULL, layers);
  ib_apng_read_first_delay(image, snapshot);
  read_paths(snapshot, image);
  read_document(snapshot, image);
  return snapshot;
}

/* A script that names no drawables means those selected in the image. */
static void read_selected(IbSnapshot *snapshot, GimpImage *image, GimpDrawable **selected) {
  g_autofree GimpDrawable **own =
      ib_count_items(selected) ? NULL : gimp_image_get_selected_drawables(image);
  for (GimpDrawable **drawable = own ? own : selected; drawable && *drawable; drawable++)
    mark_selected(snapshot, *drawable);
}

/* Counting strokes takes one call for each path, and reading them one for each stroke. */
static gboolean check_strokes(GimpImage *image, GError **error) {
  IbTally tally = {0};
  g_autofree GimpPath **paths = gimp_image_get_paths(image);
  for (guint i = ib_count_items(paths); i-- > 0;) {
    gsize strokes = 0;
    if (!ib_item_was_made(GIMP_ITEM(paths[i])))
      g_free(gimp_path_get_strokes(paths[i], &strokes));
    g_autofree char *name = gimp_item_get_name(GIMP_ITEM(paths[i]));
    if (!ib_tally_path(&tally, name, strokes, 0, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean check_before_reading(GimpImage *image, IbReadPurpose purpose, GError **error) {
  IbRect canvas = {.width = gimp_image_get_width(image), .height = gimp_image_get_height(image)};
  return (purpose != IB_READ_FOR_DRAW || ib_check_frames(canvas, 1, error)) &&
         check_strokes(image, error);
}

static gboolean check_outline(const IbSnapshot *outline, IbReadPurpose purpose, GError **error) {
  return ib_check_snapshot(outline, error) &&
         ib_check_memory(outline, purpose == IB_READ_FOR_DRAW, ib_memory_available(), error);
}

IbSnapshot *ib_read_image_for(GimpImage *image, GimpDrawable **selected, IbReadPurpose purpose,
                              GError **error) {
  if (!check_before_reading(image, purpose, error))
    return NULL;
  if (purpose == IB_READ_FOR_DOCUMENT)
    return ib_read_outline(image);

  gimp_progress_init(_("Reading layers and paths"));
  g_autoptr(IbSnapshot) snapshot = ib_read_outline(image);
  read_selected(snapshot, image, selected);
  gboolean fits = check_outline(snapshot, purpose, error);
  if (fits)
    ib_read_pixels_and_origins(snapshot, image, FALSE, gimp_progress_update, NULL);
  ib_stopwatch_lap("read");
  gimp_progress_end();
  return fits ? g_steal_pointer(&snapshot) : NULL;
}

IbSnapshot *ib_read_image(GimpImage *image) {
  IbSnapshot *snapshot = ib_read_outline(image);
  read_selected(snapshot, image, NULL);
  ib_read_pixels_and_origins(snapshot, image, FALSE, NULL, NULL);
  return snapshot;
}

IbSnapshot *ib_read_image_in_use(GimpImage *image, GCancellable *cancellable, GError **error) {
  if (!check_before_reading(image, IB_READ_FOR_DRAW, error))
    return NULL;
  g_autoptr(IbSnapshot) snapshot = ib_read_outline(image);
  if (!check_outline(snapshot, IB_READ_FOR_DRAW, error))
    return NULL;
  ib_read_pixels_and_origins(snapshot, image, TRUE, NULL, cancellable);
  return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&snapshot);
}
