/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/write.h"

#include "core/document/store.h"
#include "core/document/text.h"
#include "core/read/write-document.h"
#include "core/read/write-names.h"
#include "core/read/write-times.h"

/* Tagging one track's times can upset another's, so writing repeats. It normally settles within
 * four rounds, and this limit only guards against a hang. */
#define MAX_ROUNDS 32

typedef struct {
  const IbScene *scene;
  IbSnapshot *items;
  GHashTable *names;    /* from the id of an item to its name, if that has a new time */
  GHashTable *in_place; /* from the id of an item that keeps its order to its IbKey, or NULL */
} Writer;

static const char *name_of(const Writer *writer, int id, const char *old) {
  const char *name = g_hash_table_lookup(writer->names, GINT_TO_POINTER(id));
  return name ? name : old;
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
      for (guint i = 0;
           (key->layer || track != scene->active || key == track->rest) && i < key->paths->len; i++)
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

/* An empty layer needs a tag to be a key, unless it was read as one under the same name. */
static void add_key_layer(const Writer *writer, const IbKey *key) {
  if (!key->layer)
    return;
  const char *name = name_of(writer, key->layer, key->name);
  gboolean is_as_read = key->was_empty && key->layer > 0 && name == key->name;
  g_autofree char *tagged =
      ib_key_is_empty(key) && !is_as_read ? ib_tags_set_role(name, IB_ROLE_KEY) : NULL;
  ib_key_write_layer(key, tagged ? tagged : name, writer->scene->image, writer->items);
}

static gboolean is_key_layer(const IbTrack *track, int id) {
  for (guint k = 0; k < track->keys->len; k++)
    if (ib_track_key(track, k)->layer == id)
      return TRUE;
  return FALSE;
}

/* A new rest pose goes just under the first key. */
static void add_active_layer(const Writer *writer, guint index) {
  const IbTrack *track = writer->scene->active;
  if (index == 0 && track->rest && track->rest->layer < 0)
    add_key_layer(writer, track->rest);
  add_key_layer(writer, ib_track_key(track, index));
}

/* The active track's key layers fill, in time order, the positions in the stack that they had
 * between them. A new key goes just above the key before it. */
static void add_layers(const Writer *writer) {
  const IbScene *scene = writer->scene;
  guint next = 0, n = scene->active ? scene->active->keys->len : 0;
  for (guint i = 0; i < scene->image->layers->len; i++) {
    const IbLayer *source = scene->image->layers->pdata[i];
    gboolean stays = g_hash_table_contains(writer->in_place, GINT_TO_POINTER(source->item.id));
    if (stays && is_set_aside(scene, source->item.id)) {
      g_autofree char *name = ib_name_set_aside(writer->items, source->item.name);
      ib_snapshot_copy_layer(writer->items, NULL, source, name)->visible = FALSE;
    } else if (stays) {
      ib_snapshot_copy_layer(writer->items, NULL, source,
                             name_of(writer, source->item.id, source->item.name));
      continue;
    }
    for (int old = n > 0 && is_key_layer(scene->active, source->item.id);
         next < n && (ib_track_key(scene->active, next)->layer <= 0 || old-- > 0); next++)
      add_active_layer(writer, next);
  }
  for (; next < n; next++)
    add_active_layer(writer, next);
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
    g_autofree char *name = own == ib_key_named_path(key)
                                ? g_strdup(name_of(writer, own->id, key->name))
                            : own->name ? g_strdup(own->name)
                                        : ib_name_path(writer->items, key, own);
    add_path(writer->items, own, ib_snapshot_path(writer->scene->image, own->id), name);
  }
}

static void add_paths(const Writer *writer) {
  const IbScene *scene = writer->scene;
  for (guint i = 0; i < scene->image->paths->len; i++) {
    const IbPath *source = scene->image->paths->pdata[i];
    gpointer key;
    if (g_hash_table_lookup_extended(writer->in_place, GINT_TO_POINTER(source->item.id), NULL,
                                     &key))
      add_path(writer->items, key ? ib_key_find_path(key, source->item.id) : NULL, source,
               name_of(writer, source->item.id, source->item.name));
  }
  if (scene->active && scene->active->rest && scene->active->rest->layer)
    add_new_paths(writer->items, scene->active->rest);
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

static IbSnapshot *write_items(const IbScene *scene, GHashTable *names) {
  const IbSnapshot *image = scene->image;
  IbSnapshot *items = ib_snapshot_new(image->canvas.width, image->canvas.height, image->format);
  items->id = image->id;
  items->document = image->document ? g_bytes_ref(image->document) : NULL;
  g_autoptr(GHashTable) in_place = g_hash_table_new(NULL, NULL);
  Writer writer = {scene, items, names, in_place};
  list_in_place(&writer);
  add_layers(&writer);
  add_paths(&writer);
  return items;
}

/* Returns the document's text, or NULL on error. */
static char *store_document(const IbScene *scene, IbSnapshot *items, GError **error) {
  g_autoptr(JsonObject) object = ib_write_document(scene, items);
  g_autofree char *text = ib_document_print(object);
  return ib_snapshot_store_document(items, text, error) ? g_steal_pointer(&text) : NULL;
}

IbSnapshot *ib_write_scene(const IbScene *scene, char **document, GError **error) {
  g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  for (int round = 1;; round++) {
    g_autoptr(IbSnapshot) items = write_items(scene, names);
    /* The document's tracks decide which layers are guessed at, so they are stored first. */
    if (ib_scene_is_stated(scene))
      g_free(store_document(scene, items, NULL));
    g_autoptr(IbClassification) classes = ib_disambiguate_names(items, scene);
    g_autofree char *text = store_document(scene, items, error);
    if (!text)
      return NULL;
    if (round < MAX_ROUNDS && ib_retag_times(scene, classes, names))
      continue;
    if (document)
      *document = g_steal_pointer(&text);
    return g_steal_pointer(&items);
  }
}
