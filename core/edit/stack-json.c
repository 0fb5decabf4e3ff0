/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/stack-json.h"

#include "core/document/text.h"
#include "core/edit/regroup.h"
#include "core/edit/track-order.h"
#include "core/edit/tracks.h"

/* The name of a layer or path with a hash of its contents; NULL if the image has no such item. */
static char *fingerprint(const IbSnapshot *image, int id) {
  const IbLayer *layer = ib_snapshot_layer(image, id);
  const IbPath *path = ib_snapshot_path(image, id);
  if (!layer && !path)
    return NULL;
  return g_strdup_printf("%s#%" G_GINT64_MODIFIER "x", ib_snapshot_item(image, id)->name,
                         layer ? ib_pixels_hash(layer->picture.pixels)
                               : ib_path_hash(path->curves));
}

static JsonObject *describe_track(const IbScene *scene, const IbTrack *track) {
  JsonObject *entry = json_object_new();
  g_autofree char *label = ib_track_label(track);
  g_autofree char *still = track->kind == IB_TRACK_STILL
                               ? fingerprint(scene->image, ib_track_key(track, 0)->layer)
                               : NULL;
  json_object_set_string_member(entry, "track", label);
  if (still)
    json_object_set_string_member(entry, "still", still);
  if (track->is_hidden)
    json_object_set_boolean_member(entry, "hidden", TRUE);
  if (track->is_locked)
    json_object_set_boolean_member(entry, "locked", TRUE);
  return entry;
}

void ib_stack_to_json(const IbScene *scene, JsonObject *top) {
  g_autoptr(JsonArray) stack = json_array_new();
  g_autoptr(JsonArray) deleted = json_array_new();
  for (guint t = 0; t < scene->tracks->len; t++)
    json_array_add_object_element(stack, describe_track(scene, ib_scene_track(scene, t)));
  for (guint i = 0; i < scene->deleted->len; i++) {
    g_autofree char *item = fingerprint(scene->image, g_array_index(scene->deleted, int, i));
    if (item)
      json_array_add_string_element(deleted, item);
  }
  if (scene->tracks->len > 1 || scene->active->is_hidden || scene->active->is_locked)
    json_object_set_array_member(top, "stack", json_array_ref(stack));
  if (json_array_get_length(deleted) > 0)
    json_object_set_array_member(top, "deleted", json_array_ref(deleted));
}

/* Adds to the set the texts in a list, or with `member` those in its entries. */
static void add_texts(GHashTable *set, JsonNode *list, const char *member) {
  for (guint i = 0; i < ib_json_length(list); i++) {
    JsonNode *node = ib_json_element(list, i);
    const char *text = ib_json_text(member ? ib_json_member(node, member) : node);
    if (text)
      g_hash_table_add(set, (gpointer)text);
  }
}

/* The share of the track's items whose fingerprints are in the set. */
static double share_listed(const IbScene *scene, const IbTrack *track, GHashTable *set) {
  g_autoptr(GArray) items = ib_track_items(track);
  guint count = 0;
  for (guint i = 0; g_hash_table_size(set) > 0 && i < items->len; i++) {
    g_autofree char *item = fingerprint(scene->image, g_array_index(items, int, i));
    count += item && g_hash_table_contains(set, item);
  }
  return (double)count / MAX(items->len, 1);
}

static gboolean was_split(const IbScene *scene, const IbTrack *track, GHashTable *stills) {
  return track->keys->len > 1 && ib_track_is_loose(track) && share_listed(scene, track, stills) > 0;
}

static gboolean was_deleted(const IbScene *scene, const IbTrack *track, GHashTable *deleted) {
  return share_listed(scene, track, deleted) == 1;
}

/* Makes each track that passes the test active in turn, and changes it. */
static void change_tracks(IbScene *scene,
                          gboolean (*test)(const IbScene *, const IbTrack *, GHashTable *),
                          GHashTable *set, void (*change)(IbScene *)) {
  g_autoptr(GArray) ids = ib_ids_new();
  for (guint t = 0; t < scene->tracks->len; t++)
    if (test(scene, ib_scene_track(scene, t), set))
      ib_ids_add(ids, ib_scene_track(scene, t)->id);
  for (guint i = 0; i < ids->len; i++) {
    ib_scene_select_track(scene, g_array_index(ids, int, i));
    change(scene);
  }
}

void ib_scene_read_regrouping(IbScene *scene, JsonNode *top) {
  g_autoptr(GHashTable) stills = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) deleted = g_hash_table_new(g_str_hash, g_str_equal);
  add_texts(stills, ib_json_member(top, "stack"), "still");
  add_texts(deleted, ib_json_member(top, "deleted"), NULL);
  change_tracks(scene, was_split, stills, ib_scene_split_track);
  change_tracks(scene, was_deleted, deleted, ib_scene_delete_track);
}

static gboolean is_set(JsonNode *entry, const char *flag) {
  JsonNode *node = ib_json_member(entry, flag);
  return node && JSON_NODE_HOLDS_VALUE(node) && json_node_get_boolean(node);
}

void ib_scene_read_stack(IbScene *scene, JsonNode *top) {
  JsonNode *stack = ib_json_member(top, "stack");
  g_autoptr(GArray) ids = ib_ids_new();
  for (guint i = 0; i < ib_json_length(stack); i++) {
    JsonNode *entry = ib_json_element(stack, i);
    const char *label = ib_json_text(ib_json_member(entry, "track"));
    IbTrack *track = label ? ib_scene_find_label(scene, label) : NULL;
    if (!track)
      continue;
    track->is_hidden = is_set(entry, "hidden");
    track->is_locked = is_set(entry, "locked");
    ib_ids_add(ids, track->id);
  }
  ib_scene_order_tracks(scene, ids);
}
