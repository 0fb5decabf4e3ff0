/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/read-origins.h"

#include <string.h>

#include "core/names/names.h"
#include "plugin/image-change.h"
#include "plugin/made-items.h"

typedef struct {
  IbSnapshot *snapshot;
  GimpImage *image;
  IbPixelReader *pixels;
  GArray *frames; /* guint: the indices of the in-betweens to which nothing was added */

  gboolean has_sought_change;
  IbRecoveredChange *change; /* or NULL */
} Reader;

/* Recovering the change is put off until some item's contents differ. NULL if there is none. */
static const IbRecoveredChange *find_change(Reader *reader) {
  if (!reader->has_sought_change)
    reader->change =
        ib_recover_change(reader->snapshot, reader->image, reader->pixels, reader->frames);
  reader->has_sought_change = TRUE;
  return reader->change;
}

/* Reads the layer's pixels. An in-between to which nothing was added is only listed in `frames`, to
 * be compared later. */
static void read_or_list(Reader *reader, guint index) {
  IbLayer *layer = reader->snapshot->layers->pdata[index];
  GimpItem *item = gimp_item_get_by_id(layer->item.id);
  if (item && ib_item_was_made(item)) {
    layer->item.origin = IB_ORIGIN_RETOUCHED;
    layer->made_at = ib_item_get_made_at(item);
    layer->made_time = layer->made_at < 0 ? ib_item_get_made_time(item) : -1;
    if (!ib_item_has_additions(item)) {
      g_array_append_val(reader->frames, index);
      return;
    }
  }
  ib_pixel_reader_read(reader->pixels, index);
}

static void set_frame_origin(Reader *reader, guint index) {
  IbLayer *layer = reader->snapshot->layers->pdata[index];
  ib_pixel_reader_read(reader->pixels, index);
  GimpItem *item = gimp_item_get_by_id(layer->item.id);
  if (!item || ib_item_has_hash(item, ib_pixels_hash(layer->picture.pixels)) ||
      (find_change(reader) && ib_change_explains_layer(&reader->change->of_layers, layer))) {
    layer->item.origin = IB_ORIGIN_MADE;
    g_clear_pointer(&layer->picture.pixels, ib_pixels_unref);
  }
}

static void set_path_origin(Reader *reader, IbPath *path) {
  GimpItem *item = gimp_item_get_by_id(path->item.id);
  if (path->item.origin == IB_ORIGIN_USER || !item)
    return;
  path->is_as_made =
      ib_item_has_hash(item, ib_path_hash(path->curves)) ||
      (find_change(reader) && ib_change_explains_path(&reader->change->of_paths, path));
  if (!path->is_as_made || ib_item_has_additions(item))
    path->item.origin = IB_ORIGIN_RETOUCHED;
}

/* The folded name of the layer that the path is named after. */
static char *owner_name(const IbItem *path) {
  char *folded = ib_name_fold(path->name), *colon = strrchr(folded, ':');
  if (colon)
    *colon = '\0';
  return folded;
}

/* An in-between and the paths named after it share their origin. Changing any of them, or adding a
 * path, makes them all retouched. */
static void share_retouching(const Reader *reader) {
  const IbSnapshot *snapshot = reader->snapshot;
  g_autoptr(GHashTable) changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < snapshot->paths->len; i++)
    if (((IbItem *)snapshot->paths->pdata[i])->origin != IB_ORIGIN_MADE)
      g_hash_table_add(changed, owner_name(snapshot->paths->pdata[i]));

  g_autoptr(GHashTable) retouched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < snapshot->layers->len; i++) {
    IbItem *layer = snapshot->layers->pdata[i];
    g_autofree char *folded = layer->origin != IB_ORIGIN_USER ? ib_name_fold(layer->name) : NULL;
    if (layer->origin == IB_ORIGIN_MADE && g_hash_table_contains(changed, folded)) {
      layer->origin = IB_ORIGIN_RETOUCHED;
      ib_pixel_reader_read(reader->pixels, i);
    }
    if (layer->origin == IB_ORIGIN_RETOUCHED)
      g_hash_table_add(retouched, g_steal_pointer(&folded));
  }

  for (guint i = 0; i < snapshot->paths->len; i++) {
    IbItem *path = snapshot->paths->pdata[i];
    g_autofree char *owner = path->origin == IB_ORIGIN_MADE ? owner_name(path) : NULL;
    if (owner && g_hash_table_contains(retouched, owner))
      path->origin = IB_ORIGIN_RETOUCHED;
  }
}

void ib_read_pixels_and_origins(IbSnapshot *snapshot, GimpImage *image, gboolean in_use,
                                gboolean (*progress)(double share), GCancellable *cancellable) {
  g_autoptr(IbPixelReader) pixels = ib_pixel_reader_new(snapshot, image, in_use);
  g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(guint));
  Reader reader = {snapshot, image, pixels, .frames = frames};
  guint n = snapshot->layers->len;
  for (guint i = 0; i < n && !g_cancellable_is_cancelled(cancellable); i++) {
    read_or_list(&reader, i);
    if (progress)
      progress((i + 1.0 - frames->len) / n);
  }
  for (guint i = 0; i < frames->len && !g_cancellable_is_cancelled(cancellable); i++) {
    set_frame_origin(&reader, g_array_index(frames, guint, i));
    if (progress)
      progress((n - frames->len + i + 1.0) / n);
  }
  for (guint i = 0; i < snapshot->paths->len; i++)
    set_path_origin(&reader, snapshot->paths->pdata[i]);
  share_retouching(&reader);
  ib_snapshot_resolve_intersections(snapshot);
  g_clear_pointer(&reader.change, ib_recovered_change_free);
}
