/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/write.h"

#include "core/document/store.h"
#include "core/document/text.h"
#include "core/model/renaming.h"
#include "core/read/read.h"
#include "core/read/write-document.h"
#include "core/read/write-names.h"

/* Names hold whole milliseconds, so a time that is read back may be off by this much. */
#define TIME_ROUNDING 1

typedef struct {
  const IbScene *scene;
  IbSnapshot *items;
  GHashTable *names;    /* from the id of a key to its name */
  GHashTable *in_place; /* from the id of an item that keeps its order to its IbKey, or NULL */
} Writer;

static const char *name_of(const Writer *writer, const IbKey *key) {
  const char *name = g_hash_table_lookup(writer->names, GINT_TO_POINTER(key->id));
  return name ? name : key->name;
}

/* Only the active track's times can have changed, so normally only its keys are renamed. But an
 * untimed track takes its times from another, and `tags_all_times` prevents that by giving every
 * key of every track a time. */
static void name_keys(const Writer *writer, gboolean tags_all_times) {
  const IbScene *scene = writer->scene;
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    gboolean is_stated = tags_all_times && track->kind == IB_TRACK_ART && track->keys->len > 1;
    g_autofree double *times = ib_scene_key_times(scene, track);
    for (guint k = 0; (is_stated || track == scene->active) && k < track->keys->len; k++)
      g_hash_table_insert(writer->names, GINT_TO_POINTER(ib_track_key(track, k)->id),
                          ib_name_key(scene, track, k, times, is_stated));
  }
}

static void keep_in_place(const Writer *writer, int id, const IbKey *key) {
  g_hash_table_insert(writer->in_place, GINT_TO_POINTER(id), (gpointer)key);
}

/* Lists the items that keep their order in the stacks. That is all of them, except the active
 * track's key layers, or its paths if those are its keys. */
static void list_in_place(const Writer *writer) {
  const IbScene *scene = writer->scene;
  for (guint i = 0; i < scene->others->len; i++)
    keep_in_place(writer, g_array_index(scene->others, IbOtherItem, i).id, NULL);
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
    for (guint i = 0; i < track->pieces->len; i++)
      keep_in_place(writer, g_array_index(track->pieces, int, i), NULL);
    for (guint k = 0; k < keys->len; k++) {
      const IbKey *key = keys->pdata[k];
      if (key->layer && (track != scene->active || !g_ptr_array_find(track->keys, key, NULL)))
        keep_in_place(writer, key->layer, key);
      for (guint i = 0; (key->layer || track != scene->active) && i < key->paths->len; i++)
        keep_in_place(writer, ib_key_path(key, i)->id, key);
    }
  }
}

static gboolean is_set_aside(const IbScene *scene, int id) {
  for (guint i = 0; i < scene->others->len; i++)
    if (g_array_index(scene->others, IbOtherItem, i).id == id)
      return g_array_index(scene->others, IbOtherItem, i).is_set_aside;
  return FALSE;
}

static void add_key_layer(const Writer *writer, const IbKey *key) {
  if (key->layer)
    ib_key_write_layer(key, name_of(writer, key), writer->scene->image, writer->items);
}

static gboolean is_key_layer(const IbTrack *track, int id) {
  for (guint k = 0; k < track->keys->len; k++)
    if (ib_track_key(track, k)->layer == id)
      return TRUE;
  return FALSE;
}

/* The active track's key layers fill, in time order, the positions in the stack that they had
 * between them. A new key goes just above the key before it. */
static void add_layers(const Writer *writer) {
  const IbScene *scene = writer->scene;
  guint next = 0, n = scene->active ? scene->active->keys->len : 0;
  for (guint i = 0; i < scene->image->layers->len; i++) {
    const IbLayer *source = scene->image->layers->pdata[i];
    gpointer key;
    gboolean stays = g_hash_table_lookup_extended(writer->in_place,
                                                  GINT_TO_POINTER(source->item.id), NULL, &key);
    if (stays && is_set_aside(scene, source->item.id)) {
      g_autofree char *name = ib_name_set_aside(writer->items, source->item.name);
      ib_snapshot_copy_layer(writer->items, NULL, source, name)->visible = FALSE;
    } else if (stays) {
      ib_snapshot_copy_layer(writer->items, NULL, source,
                             key ? name_of(writer, key) : source->item.name);
      continue;
    }
    for (int old = n > 0 && is_key_layer(scene->active, source->item.id);
         next < n && (ib_track_key(scene->active, next)->layer <= 0 || old-- > 0); next++)
      add_key_layer(writer, ib_track_key(scene->active, next));
  }
  for (; next < n; next++)
    add_key_layer(writer, ib_track_key(scene->active, next));
}

static void add_curve(IbPath *path, const IbCurve *curve) {
  g_ptr_array_add(path->curves, ib_curve_new(curve->nodes, curve->n, curve->closed));
}

/* `own` is the scene's version of the path, and `source` the image's. One of them may be NULL. */
static void add_path(IbSnapshot *items, const IbKeyPath *own, const IbPath *source,
                     const char *name) {
  IbPath *path = ib_snapshot_add_path(items, own ? own->id : source->item.id, name);
  for (guint i = 0; i < (own ? own->strokes->len : source->curves->len); i++)
    add_curve(path, own ? ib_stroke_curve(ib_path_stroke(own, i)) : source->curves->pdata[i]);
  if (!source)
    return;
  ib_item_copy(&path->item, &source->item);
  path->is_as_made =
      source->is_as_made && ib_path_hash(source->curves) == ib_path_hash(path->curves);
}

/* Moves the top path to just under `above`. */
static void move_top_path_under(IbSnapshot *items, int above) {
  guint index;
  g_ptr_array_find(items->paths, ib_snapshot_item(items, above), &index);
  g_ptr_array_insert(items->paths, (int)index,
                     g_ptr_array_steal_index(items->paths, items->paths->len - 1));
}

static void add_new_paths(IbSnapshot *items, const IbKey *key) {
  for (guint i = key->paths->len; i-- > 0;) {
    const IbKeyPath *own = ib_key_path(key, i);
    if (own->id > 0)
      continue;
    g_autofree char *name = ib_name_path(items, key, own);
    add_path(items, own, NULL, name);
    if (i + 1 < key->paths->len)
      move_top_path_under(items, ib_key_path(key, i + 1)->id);
  }
}

/* Adds the paths of a key that has no layer. One of them carries the key's name and tags. */
static void add_path_key(const Writer *writer, const IbKey *key) {
  for (guint i = 0; i < key->paths->len; i++) {
    const IbKeyPath *own = ib_key_path(key, i);
    g_autofree char *name = own == ib_key_named_path(key) ? g_strdup(name_of(writer, key))
                            : own->name                   ? g_strdup(own->name)
                                                          : ib_name_path(writer->items, key, own);
    add_path(writer->items, own, (const IbPath *)ib_snapshot_item(writer->scene->image, own->id),
             name);
  }
}

static const IbKeyPath *find_path(const IbKey *key, int id) {
  for (guint i = 0; key && i < key->paths->len; i++)
    if (ib_key_path(key, i)->id == id)
      return ib_key_path(key, i);
  return NULL;
}

static void add_paths(const Writer *writer) {
  const IbScene *scene = writer->scene;
  for (guint i = 0; i < scene->image->paths->len; i++) {
    const IbPath *source = scene->image->paths->pdata[i];
    gpointer key;
    if (g_hash_table_lookup_extended(writer->in_place, GINT_TO_POINTER(source->item.id), NULL,
                                     &key))
      add_path(writer->items, find_path(key, source->item.id), source, source->item.name);
  }
  for (guint k = 0; scene->active && k < scene->active->keys->len; k++) {
    const IbKey *key = ib_track_key(scene->active, k);
    if (key->layer)
      add_new_paths(writer->items, key);
    else
      add_path_key(writer, key);
  }
}

static void restamp(gpointer item, gpointer stamp, gpointer data G_GNUC_UNUSED) {
  g_free(((IbItem *)item)->stamp);
  ((IbItem *)item)->stamp = g_strdup(stamp);
}

gboolean ib_snapshot_store_document(IbSnapshot *snapshot, const char *text, GError **error) {
  g_autoptr(IbDocumentChange) change = ib_document_store(snapshot, text, error);
  if (!change)
    return FALSE;
  g_hash_table_foreach(change->stamps, restamp, NULL);
  if (change->document) {
    g_bytes_unref(snapshot->document);
    snapshot->document = g_bytes_ref(change->document);
  }
  return TRUE;
}

static IbSnapshot *write_items(const IbScene *scene, gboolean tags_all_times, char **text,
                               GError **error) {
  const IbSnapshot *image = scene->image;
  g_autoptr(IbSnapshot) items =
      ib_snapshot_new(image->canvas.width, image->canvas.height, image->format);
  items->id = image->id;
  items->document = image->document ? g_bytes_ref(image->document) : NULL;
  g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_autoptr(GHashTable) in_place = g_hash_table_new(NULL, NULL);
  Writer writer = {scene, items, names, in_place};
  name_keys(&writer, tags_all_times);
  list_in_place(&writer);
  add_layers(&writer);
  add_paths(&writer);
  ib_disambiguate_names(items, scene);

  g_autoptr(JsonObject) document = ib_write_document(scene, items);
  g_free(*text);
  *text = ib_document_print(document);
  return ib_snapshot_store_document(items, *text, error) ? g_steal_pointer(&items) : NULL;
}

/* The track whose first key is that layer, or NULL. */
static const IbTrack *find_track(const IbScene *scene, int layer) {
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_track_key(ib_scene_track(scene, t), 0)->layer == layer)
      return ib_scene_track(scene, t);
  return NULL;
}

static gboolean has_key_layers(const IbTrack *track) {
  return track->kind == IB_TRACK_ART && !track->is_paths_only && track->keys->len > 1;
}

/* Whether reading `items` gives each track the times that it has in the scene. Only a scene with
 * several tracks of layers can fail, so no other is read back. */
static gboolean keeps_times(const IbScene *scene, IbSnapshot *items) {
  guint count = 0;
  for (guint t = 0; t < scene->tracks->len; t++)
    count += has_key_layers(ib_scene_track(scene, t));
  g_autoptr(IbScene) read = count > 1 ? ib_read_stored_scene(items, NULL) : NULL;
  for (guint t = 0; read && t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    const IbTrack *same =
        has_key_layers(track) ? find_track(read, ib_track_key(track, 0)->layer) : NULL;
    if (!same || same->keys->len != track->keys->len)
      continue;
    g_autofree double *meant = ib_scene_key_times(scene, track);
    g_autofree double *times = ib_scene_key_times(read, same);
    for (guint k = 0; k < track->keys->len + (scene->settings.loop == IB_LOOP_CYCLE); k++)
      if (fabs(times[k] - meant[k]) > TIME_ROUNDING)
        return FALSE;
  }
  return TRUE;
}

IbSnapshot *ib_write_scene(const IbScene *scene, char **document, GError **error) {
  g_autofree char *text = NULL;
  IbSnapshot *items = write_items(scene, FALSE, &text, error);
  if (items && !keeps_times(scene, items)) {
    ib_snapshot_unref(items);
    items = write_items(scene, TRUE, &text, error);
  }
  if (items && document)
    *document = g_steal_pointer(&text);
  return items;
}
