/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/pieces-json.h"

#include "core/edit/pieces.h"
#include "core/edit/regroup.h"
#include "core/edit/tracks.h"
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

JsonObject *ib_art_to_json(const IbScene *scene) {
  const IbTrack *track = scene->active;
  g_autoptr(GArray) layers = g_array_copy(track->pieces);
  g_autoptr(JsonArray) shown = json_array_new();
  g_autoptr(JsonArray) bones = json_array_new();
  g_autoptr(GPtrArray) keys = list_keys(track);
  for (guint k = 0; k < keys->len; k++) {
    const IbKey *key = keys->pdata[k];
    if (key->picture.pixels && key->layer > 0)
      ib_ids_add(layers, key->layer);
    json_array_add_array_element(shown, name_layers(scene, key->pieces));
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
  json_object_set_array_member(entry, "shown", json_array_ref(shown));
  json_object_set_array_member(entry, "bones", json_array_ref(bones));
  return entry;
}

static JsonArray *as_list(JsonNode *node) {
  return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

static guint length_of(JsonArray *list) {
  return list ? json_array_get_length(list) : 0;
}

static const char *as_text(JsonNode *node) {
  return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node)
                                                                 : NULL;
}

/* The id of the one of `layers` that has the name, whatever its tags; or 0. */
static int find_layer(const GPtrArray *layers, JsonNode *name) {
  g_autofree char *wanted = as_text(name) ? ib_name_fold(as_text(name)) : NULL;
  for (guint i = 0; wanted && i < layers->len; i++) {
    g_autofree char *own = ib_name_fold(((IbItem *)layers->pdata[i])->name);
    if (g_str_equal(own, wanted) && ((IbLayer *)layers->pdata[i])->picture.pixels)
      return ((IbItem *)layers->pdata[i])->id;
  }
  return 0;
}

static GArray *find_layers(const GPtrArray *layers, JsonArray *names) {
  GArray *ids = ib_ids_new();
  for (guint i = 0; i < length_of(names); i++) {
    int id = find_layer(layers, json_array_get_element(names, i));
    if (id)
      ib_ids_add(ids, id);
  }
  return ids;
}

static const IbTrack *find_owner(const IbScene *scene, int layer) {
  for (guint t = 0; t < scene->tracks->len; t++) {
    g_autoptr(GPtrArray) keys = ib_track_all_keys(ib_scene_track(scene, t));
    gboolean has_it = ib_ids_have(ib_scene_track(scene, t)->pieces, layer);
    for (guint k = 0; k < keys->len; k++)
      has_it |= ((IbKey *)keys->pdata[k])->layer == layer;
    if (has_it)
      return ib_scene_track(scene, t);
  }
  return NULL;
}

gboolean ib_scene_select_art(IbScene *scene, JsonObject *entry) {
  gboolean is_figure = json_object_has_member(entry, "pieces");
  g_autoptr(GArray) layers =
      find_layers(scene->image->layers,
                  as_list(json_object_get_member(entry, is_figure ? "pieces" : "layers")));
  g_autoptr(GArray) owners = ib_ids_new();
  for (guint i = 0; i < layers->len; i++) {
    const IbTrack *owner = find_owner(scene, g_array_index(layers, int, i));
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
    const IbTrack *own = find_owner(scene, g_array_index(layers, int, 0));
    ib_scene_select_track(scene, own ? own->id : scene->active->id);
  }
  return TRUE;
}

static guint index_in(JsonObject *object, const char *name) {
  JsonNode *node = json_object_get_member(object, name);
  return node && json_node_get_value_type(node) == G_TYPE_INT64 ? (guint)json_node_get_int(node)
                                                                : G_MAXUINT;
}

static void read_bone(IbScene *scene, const GPtrArray *layers, JsonObject *entry) {
  IbJointIndex bone = {index_in(entry, "stroke"), index_in(entry, "anchor")};
  int layer = find_layer(layers, json_object_get_member(entry, "layer"));
  const char *part = as_text(json_object_get_member(entry, "part"));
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

void ib_scene_read_art(IbScene *scene, JsonObject *entry) {
  IbTrack *track = scene->active;
  g_autoptr(GArray) pieces = ib_scene_pieces(scene);
  g_autoptr(GPtrArray) layers = g_ptr_array_new();
  for (guint i = 0; i < pieces->len; i++)
    g_ptr_array_add(layers,
                    (gpointer)ib_snapshot_find_layer(scene->image, g_array_index(pieces, int, i)));
  JsonArray *shown = as_list(json_object_get_member(entry, "shown")),
            *bones = as_list(json_object_get_member(entry, "bones"));
  g_autoptr(GPtrArray) keys = list_keys(track);
  /* The lists end together, as only one side may have a rest pose. */
  for (guint back = 1; back <= MIN(keys->len, length_of(shown)); back++) {
    IbKey *key = keys->pdata[keys->len - back];
    g_autoptr(GArray) own =
        find_layers(layers, as_list(json_array_get_element(shown, length_of(shown) - back)));
    if (own->len == 0)
      continue;
    g_clear_pointer(&key->pieces, g_array_unref);
    key->pieces = g_steal_pointer(&own);
  }
  for (guint i = 0; i < length_of(bones); i++)
    if (JSON_NODE_HOLDS_OBJECT(json_array_get_element(bones, i)))
      read_bone(scene, layers, json_array_get_object_element(bones, i));
}
