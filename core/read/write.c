/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/write.h"

#include "core/document/store.h"
#include "core/document/text.h"
#include "core/read/write-document.h"
#include "core/read/write-names.h"
#include "core/read/write-routes.h"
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

/* Lists the items that keep their order in the stacks. That is all of them, except the edited
 * tracks' key layers, or their paths if those are their keys. */
static void list_in_place(const Writer *writer) {
  const IbScene *scene = writer->scene;
  for (guint i = 0; i < scene->others->len; i++)
    keep_in_place(writer, g_array_index(scene->others, IbOtherItem, i).id, NULL);
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
    gboolean is_edited = ib_scene_has_edited(scene, track);
    for (guint i = 0; i < track->pieces->len; i++)
      keep_in_place(writer, g_array_index(track->pieces, int, i), NULL);
    for (guint k = 0; k < keys->len; k++) {
      const IbKey *key = keys->pdata[k];
      if (key->layer && (!is_edited || !g_ptr_array_find(track->keys, key, NULL)))
        keep_in_place(writer, key->layer, key);
      for (guint i = 0; (key->layer || !is_edited || key == track->rest) && i < key->paths->len;
           i++)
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

/* Adds the track's key layers from `next` on, as far as they are new, and with them `old` of those
 * that the image has. A new rest pose goes just under the first key. */
static void add_key_layers(const Writer *writer, const IbTrack *track, guint *next, int old) {
  for (; *next < track->keys->len && (ib_track_key(track, *next)->layer <= 0 || old-- > 0);
       ++*next) {
    if (*next == 0 && track->rest && track->rest->layer < 0)
      add_key_layer(writer, track->rest);
    add_key_layer(writer, ib_track_key(track, *next));
  }
}

/* Copies the layer if it keeps its place. Returns whether it is still what it was. */
static gboolean add_layer_in_place(const Writer *writer, const IbLayer *source) {
  if (!g_hash_table_contains(writer->in_place, GINT_TO_POINTER(source->item.id)))
    return FALSE;
  if (!is_set_aside(writer->scene, source->item.id)) {
    ib_snapshot_copy_layer(writer->items, NULL, source,
                           name_of(writer, source->item.id, source->item.name));
    return TRUE;
  }
  g_autofree char *name = ib_name_set_aside(writer->items, source->item.name);
  ib_snapshot_copy_layer(writer->items, NULL, source, name)->visible = FALSE;
  return FALSE;
}

/* An edited track's key layers fill, in time order, the positions in the stack that they had
 * between them. A new key goes just above the key before it, or above the rest pose, or where the
 * track's lowest layer was. */
static void add_layers(const Writer *writer) {
  const IbScene *scene = writer->scene;
  g_autofree guint *next = g_new0(guint, scene->tracks->len + 1);
  for (guint i = 0, level = 0; i < scene->image->layers->len; i++) {
    const IbLayer *source = scene->image->layers->pdata[i];
    gboolean stays = add_layer_in_place(writer, source);
    level += source->item.origin != IB_ORIGIN_MADE;
    for (guint t = 0; t < scene->tracks->len; t++) {
      const IbTrack *track = ib_scene_track(scene, t);
      if (!ib_scene_has_edited(scene, track))
        continue;
      gboolean is_own = is_key_layer(track, source->item.id);
      if (is_own ||
          (stays ? track->rest && track->rest->layer == source->item.id : level > track->level))
        add_key_layers(writer, track, &next[t], is_own);
    }
  }
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_scene_has_edited(scene, ib_scene_track(scene, t)))
      add_key_layers(writer, ib_scene_track(scene, t), &next[t], G_MAXINT);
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

/* The key's paths that the image has fill, in the key's order, the positions that they had between
 * them. */
static void order_old_paths(IbSnapshot *items, const IbKey *key) {
  g_autoptr(GPtrArray) old = g_ptr_array_new();
  for (guint i = 0; i < key->paths->len; i++)
    if (ib_key_path(key, i)->id > 0)
      g_ptr_array_add(old, (gpointer)ib_snapshot_path(items, ib_key_path(key, i)->id));
  for (guint i = 0, next = 0; old->len > 1 && next < old->len && i < items->paths->len; i++)
    if (g_ptr_array_find(old, items->paths->pdata[i], NULL))
      items->paths->pdata[i] = old->pdata[next++];
}

static void add_new_paths(const Writer *writer, const IbKey *key) {
  IbSnapshot *items = writer->items;
  order_old_paths(items, key);
  for (guint i = key->paths->len; i-- > 0;) {
    const IbKeyPath *own = ib_key_path(key, i);
    if (own->id > 0)
      continue;
    g_autofree char *name = ib_name_path(items, key, own);
    add_path(items, own, NULL, name_of(writer, own->id, name));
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

static void add_track_paths(const Writer *writer, const IbTrack *track) {
  if (track->rest && track->rest->layer)
    add_new_paths(writer, track->rest);
  else if (track->rest && ib_key_item(track->rest) < 0)
    add_path_key(writer, track->rest);
  for (guint k = 0; k < track->keys->len; k++) {
    const IbKey *key = ib_track_key(track, k);
    if (key->layer)
      add_new_paths(writer, key);
    else
      add_path_key(writer, key);
  }
}

/* A path with no name belongs to a key that has been renamed. */
static void add_path_in_place(const Writer *writer, const IbPath *source, const IbKey *key) {
  const IbKeyPath *own = key ? ib_key_find_path(key, source->item.id) : NULL;
  g_autofree char *name =
      own && !own->name ? ib_name_path(writer->items, key, own) : g_strdup(source->item.name);
  add_path(writer->items, own, source, name_of(writer, source->item.id, name));
}

static void add_paths(const Writer *writer) {
  const IbScene *scene = writer->scene;
  for (guint i = 0; i < scene->image->paths->len; i++) {
    const IbPath *source = scene->image->paths->pdata[i];
    gpointer key;
    if (g_hash_table_lookup_extended(writer->in_place, GINT_TO_POINTER(source->item.id), NULL,
                                     &key))
      add_path_in_place(writer, source, key);
  }
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_scene_has_edited(scene, ib_scene_track(scene, t)))
      add_track_paths(writer, ib_scene_track(scene, t));
  ib_write_routes(scene, writer->items);
}

/* A key that an edit has made a rest pose has the tag in the name of its bones alone. */
static void name_rest_poses(const IbScene *scene, GHashTable *names) {
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbKey *rest = ib_scene_track(scene, t)->rest;
    const IbKeyPath *bones = rest ? ib_key_bones(rest) : NULL;
    if (bones && bones->name)
      g_hash_table_insert(names, GINT_TO_POINTER(bones->id), g_strdup(bones->name));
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
  name_rest_poses(scene, names);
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
