/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/pieces-json.h"

#include "core/document/text.h"
#include "core/edit/pieces.h"
#include "core/edit/regroup.h"
#include "core/edit/tracks.h"
#include "core/model/limits.h"
#include "core/names/names.h"

static JsonArray *name_layers(const IbScene *scene, const GArray *ids) {
  JsonArray *names = json_array_new();
  for (guint i = 0; ids && i < ids->len; i++) {
    const IbLayer *layer = ib_snapshot_find_layer(scene->image, g_array_index(ids, int, i));
    if (layer)
      json_array_add_string_element(names, layer->item.name);
  }
  return names;
}

/* Its keys (IbKey, borrowed), after any rest pose. */
static GPtrArray *list_keys(const IbTrack *track) {
  GPtrArray *keys = g_ptr_array_new();
  if (track->rest)
    g_ptr_array_add(keys, track->rest);
  g_ptr_array_extend(keys, track->keys, NULL, NULL);
  return keys;
}

/* A new text that knows the key's paint whatever its layer is called; empty if it has none. */
static char *hash_paint(const IbKey *key) {
  return key->picture.pixels
             ? g_strdup_printf("%" G_GINT64_MODIFIER "x", ib_pixels_hash(key->picture.pixels))
             : g_strdup("");
}

JsonObject *ib_art_to_json(const IbScene *scene) {
  const IbTrack *track = scene->active;
  g_autoptr(GArray) layers = g_array_copy(track->pieces);
  g_autoptr(JsonArray) shown = json_array_new();
  g_autoptr(JsonArray) paint = json_array_new();
  g_autoptr(JsonArray) bones = json_array_new();
  g_autoptr(GPtrArray) keys = list_keys(track);
  for (guint k = 0; k < keys->len; k++) {
    const IbKey *key = keys->pdata[k];
    if (key->picture.pixels && key->layer > 0)
      ib_ids_add(layers, key->layer);
    json_array_add_array_element(shown, name_layers(scene, key->pieces));
    g_autofree char *hash = hash_paint(key);
    json_array_add_string_element(paint, hash);
  }
  for (guint i = 0; i < track->attachments->len; i++) {
    IbAttachedPiece piece = g_array_index(track->attachments, IbAttachedPiece, i);
    const IbLayer *layer = ib_snapshot_find_layer(scene->image, piece.layer);
    JsonObject *bone = json_object_new();
    json_object_set_string_member(bone, layer ? "layer" : "part",
                                  layer ? layer->item.name : g_quark_to_string(piece.name));
    json_object_set_int_member(bone, "stroke", piece.bone.chain);
    json_object_set_int_member(bone, "anchor", piece.bone.anchor);
    json_array_add_object_element(bones, bone);
  }
  if (layers->len + track->attachments->len == 0)
    return NULL;
  JsonObject *entry = json_object_new();
  json_object_set_array_member(entry, track->pieces->len > 0 ? "pieces" : "layers",
                               name_layers(scene, layers));
  json_object_set_array_member(entry, "paint", json_array_ref(paint));
  json_object_set_array_member(entry, "shown", json_array_ref(shown));
  json_object_set_array_member(entry, "bones", json_array_ref(bones));
  return entry;
}

/* The id of the one of `layers` that has the name, whatever its tags; or 0. */
static int find_layer(const GPtrArray *layers, JsonNode *name) {
  g_autofree char *wanted = ib_json_text(name) ? ib_name_fold(ib_json_text(name)) : NULL;
  for (guint i = 0; wanted && i < layers->len; i++) {
    g_autofree char *own = ib_name_fold(((IbItem *)layers->pdata[i])->name);
    if (g_str_equal(own, wanted) && ((IbLayer *)layers->pdata[i])->picture.pixels)
      return ((IbItem *)layers->pdata[i])->id;
  }
  return 0;
}

static GArray *find_layers(const GPtrArray *layers, JsonNode *names) {
  GArray *ids = ib_ids_new();
  for (guint i = 0; i < ib_json_length(names); i++) {
    int id = find_layer(layers, ib_json_element(names, i));
    if (id)
      ib_ids_add(ids, id);
  }
  return ids;
}

gboolean ib_scene_select_art(IbScene *scene, JsonNode *entry) {
  gboolean is_figure = ib_json_member(entry, "pieces") != NULL;
  g_autoptr(GArray) layers =
      find_layers(scene->image->layers, ib_json_member(entry, is_figure ? "pieces" : "layers"));
  g_autoptr(GArray) owners = ib_ids_new();
  for (guint i = 0; i < layers->len; i++) {
    const IbTrack *owner = ib_scene_find_owner(scene, g_array_index(layers, int, i));
    if (owner)
      ib_ids_add(owners, owner->id);
  }
  if (owners->len == 0)
    return FALSE;
  ib_scene_select_track(scene, g_array_index(owners, int, 0));
  if (is_figure) {
    ib_scene_make_figure(scene, owners, NULL);
  } else if (owners->len > 1) {
    ib_scene_join_tracks(scene, owners, NULL);
  } else if (layers->len == 1 && ib_scene_n_keys(scene) > 1 && ib_track_is_loose(scene->active)) {
    ib_scene_split_track(scene);
    const IbTrack *own = ib_scene_find_owner(scene, g_array_index(layers, int, 0));
    ib_scene_select_track(scene, own ? own->id : scene->active->id);
  }
  return TRUE;
}

/* The track's keys as they were, to be handed out. */
typedef struct {
  GHashTable *by_hash; /* from hash_paint() to an IbKey */
  GQueue unknown;      /* IbKey: painted ones that the text does not have */
} Lenders;

static Lenders find_lenders(const IbTrack *track, JsonNode *paint) {
  Lenders lenders = {g_hash_table_new(g_str_hash, g_str_equal), G_QUEUE_INIT};
  for (guint k = 0; k < track->keys->len; k++) {
    IbKey *key = ib_track_key(track, k);
    g_autofree char *hash = hash_paint(key);
    const char *listed = NULL;
    for (guint i = 0; *hash && !listed && i < ib_json_length(paint); i++)
      if (g_strcmp0(ib_json_text(ib_json_element(paint, i)), hash) == 0)
        listed = ib_json_text(ib_json_element(paint, i));
    if (listed)
      g_hash_table_insert(lenders.by_hash, (gpointer)listed, key);
    else if (*hash)
      g_queue_push_tail(&lenders.unknown, key);
  }
  return lenders;
}

/* The index of the first key from `first` on that has the same paint as `lender`. If there is none,
 * or that is NULL, it adds such a key at the end. */
static guint find_or_add_key(IbScene *scene, guint first, const IbKey *lender) {
  IbPixels *pixels = lender ? lender->picture.pixels : NULL;
  for (guint k = first; pixels && k < ib_scene_n_keys(scene); k++) {
    const IbPixels *own = ib_scene_key(scene, k)->picture.pixels;
    if (own && ib_pixels_equal(own, pixels))
      return k;
  }
  IbKey *key = ib_scene_add_key(scene, NULL, IB_MAX_TIME);
  if (lender) {
    key->picture = lender->picture;
    ib_pixels_ref(pixels);
  }
  return ib_scene_n_keys(scene) - 1;
}

void ib_scene_match_paint(IbScene *scene, IbScene *source, JsonNode *entry) {
  JsonNode *paint = ib_json_member(entry, "paint");
  g_autoptr(GPtrArray) wanted = list_keys(source->active);
  if (ib_json_length(paint) != wanted->len)
    return;
  Lenders lenders = find_lenders(scene->active, paint);
  GPtrArray *keys = scene->active->keys;
  /* A track that has a rest pose keeps it, so no key lends to the source's. */
  guint first = scene->active->rest && source->active->rest ? 1 : 0, next = 0;
  for (guint i = first; g_hash_table_size(lenders.by_hash) > 0 && i < wanted->len; i++) {
    const IbKey *key = wanted->pdata[i];
    const char *hash = ib_json_text(ib_json_element(paint, i));
    gboolean is_painted = hash && *hash;
    const IbKey *lender = is_painted ? g_hash_table_lookup(lenders.by_hash, hash) : NULL;
    if (is_painted && !lender)
      lender = g_queue_pop_head(&lenders.unknown);
    if (is_painted && !lender && key->paths->len == 0 && ib_scene_n_keys(source) > 1) {
      ib_track_remove_key(source->active, ib_scene_find_key(source, key->id));
    } else {
      gpointer own = g_ptr_array_steal_index(keys, find_or_add_key(scene, next, lender));
      g_ptr_array_insert(keys, (int)next++, own);
    }
  }
  g_hash_table_unref(lenders.by_hash);
  g_queue_clear(&lenders.unknown);
}

static guint index_in(JsonNode *object, const char *name) {
  JsonNode *node = ib_json_member(object, name);
  return node && json_node_get_value_type(node) == G_TYPE_INT64 ? (guint)json_node_get_int(node)
                                                                : G_MAXUINT;
}

static void read_bone(IbScene *scene, const GPtrArray *layers, JsonNode *entry) {
  IbJointIndex bone = {index_in(entry, "stroke"), index_in(entry, "anchor")};
  int layer = find_layer(layers, ib_json_member(entry, "layer"));
  const char *part = ib_json_text(ib_json_member(entry, "part"));
  const IbKey *rest = ib_scene_rest_key(scene);
  const IbKeyPath *path = part && rest ? ib_key_find_part(rest, g_quark_from_string(part)) : NULL;
  if (!ib_path_has_joint(ib_track_first_bones(scene->active), bone, TRUE))
    return;
  if (layer)
    ib_scene_set_piece_bone(scene, layer, &bone);
  else if (path)
    g_array_append_vals(scene->active->attachments,
                        &(IbAttachedPiece){0, path->part, bone, path->id}, 1);
}

void ib_scene_read_art(IbScene *scene, JsonNode *entry) {
  IbTrack *track = scene->active;
  g_autoptr(GArray) pieces = ib_scene_pieces(scene);
  g_autoptr(GPtrArray) layers = g_ptr_array_new();
  for (guint i = 0; i < pieces->len; i++)
    g_ptr_array_add(layers,
                    (gpointer)ib_snapshot_find_layer(scene->image, g_array_index(pieces, int, i)));
  JsonNode *shown = ib_json_member(entry, "shown"), *bones = ib_json_member(entry, "bones");
  g_autoptr(GPtrArray) keys = list_keys(track);
  /* The lists end together, as only one side may have a rest pose. */
  for (guint back = 1; back <= MIN(keys->len, ib_json_length(shown)); back++) {
    IbKey *key = keys->pdata[keys->len - back];
    g_autoptr(GArray) own =
        find_layers(layers, ib_json_element(shown, ib_json_length(shown) - back));
    if (own->len == 0)
      continue;
    g_clear_pointer(&key->pieces, g_array_unref);
    key->pieces = g_steal_pointer(&own);
  }
  for (guint i = 0; i < ib_json_length(bones); i++)
    read_bone(scene, layers, ib_json_element(bones, i));
}
