/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/write-tracks.h"

#include "core/document/schema.h"
#include "core/document/text.h"
#include "core/model/spacing.h"
#include "core/read/playback.h"

typedef struct {
  const IbScene *scene;
  const IbSnapshot *items;
  GHashTable *names; /* a set of those that tracks have taken */
} Writer;

static JsonArray *list_of(JsonObject *object, const char *name) {
  if (!json_object_has_member(object, name))
    json_object_set_array_member(object, name, json_array_new());
  return json_object_get_array_member(object, name);
}

void ib_write_curve(const IbTimingCurve *curve, JsonObject *entry) {
  if (curve->is_given)
    ib_json_set_numbers(entry, "curve", (double[]){curve->x1, curve->y1, curve->x2, curve->y2}, 4);
}

static JsonObject *add_timed_entry(JsonObject *track, const char *list, double time) {
  JsonObject *entry = json_object_new();
  json_object_set_double_member(entry, "time", time);
  json_array_add_object_element(list_of(track, list), entry);
  return entry;
}

static void write_transform(const Writer *writer, const IbTransformKey *key, JsonObject *track) {
  JsonObject *entry = add_timed_entry(track, "transforms", key->time);
  for (IbChannel c = 0; c < IB_CHANNELS; c++)
    if (ib_transform_key_gives(key, c))
      json_object_set_double_member(entry, ib_channel_members[c], key->values[c]);
  if (key->values[IB_CHANNEL_SCALE_X] != key->values[IB_CHANNEL_SCALE_Y]) {
    json_object_remove_member(entry, "scale");
    ib_json_set_numbers(entry, "scale", &key->values[IB_CHANNEL_SCALE_X], 2);
  }
  if (key->easing != IB_EASING_LINEAR)
    json_object_set_string_member(entry, "easing", ib_easing_choices[key->easing].name);
  ib_write_curve(&key->curve, entry);

  const IbPath *route = key->route ? ib_snapshot_path(writer->items, key->route) : NULL;
  if (route)
    json_object_set_string_member(entry, "route", route->item.name);
  if (route && key->orients)
    json_object_set_boolean_member(entry, "orient", TRUE);
}

static void write_parent(const Writer *writer, const IbParentKey *key, JsonObject *track) {
  JsonObject *entry = add_timed_entry(track, "parents", key->time);
  const IbTrack *parent = ib_scene_find_track(writer->scene, key->track);
  json_object_set_string_member(entry, "track", parent ? parent->name : NULL);
  if (!parent || !key->has_bone)
    return;
  JsonObject *bone = json_object_new();
  json_object_set_int_member(bone, "stroke", key->bone.chain);
  json_object_set_int_member(bone, "anchor", key->bone.anchor);
  json_object_set_object_member(entry, "bone", bone);
}

static void add_item(const Writer *writer, JsonObject *entry, const char *list, int id) {
  const IbItem *item = ib_snapshot_item(writer->items, id);
  if (item)
    json_array_add_string_element(list_of(entry, list), item->name);
}

static void write_keys(const Writer *writer, const IbTrack *track, JsonObject *entry) {
  for (guint i = 0; i < track->pieces->len; i++)
    add_item(writer, entry, "layers", g_array_index(track->pieces, int, i));
  g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
  for (guint k = 0; k < keys->len; k++) {
    const IbKey *key = keys->pdata[k];
    if (!key->is_retouched)
      add_item(writer, entry, key->layer ? "layers" : "paths", ib_key_item(key));
  }
}

static void write_playback(const IbTrack *track, JsonObject *entry) {
  const IbPlayback *playback = &track->playback;
  double start = playback->has_start ? ib_track_key(track, 0)->time : 0;
  if (playback->has_start)
    json_object_set_double_member(entry, "start", start);
  if (playback->end >= 0)
    json_object_set_double_member(entry, "end",
                                  playback->end > start ? playback->end : start + IB_LEAST_GAP);
  if (playback->loop != IB_UNSET)
    json_object_set_string_member(entry, "loop", ib_loop_words[playback->loop].name);
  if (track->gap[IB_GAP_EASING] != IB_UNSET)
    json_object_set_string_member(entry, "easing",
                                  ib_easing_choices[track->gap[IB_GAP_EASING]].name);
  if (track->gap[IB_GAP_TURNS] != IB_UNSET)
    json_object_set_int_member(entry, "turns", track->gap[IB_GAP_TURNS]);
  if (playback->step > 1)
    json_object_set_int_member(entry, "step", playback->step);
}

static const char *choose_name(const Writer *writer, const IbTrack *track) {
  if (track->name)
    return track->name;
  g_autofree char *label = ib_track_label(track);
  const char *name = g_intern_string(label);
  for (guint n = 2; !g_hash_table_add(writer->names, (gpointer)name); n++) {
    g_autofree char *numbered = g_strdup_printf("%s %u", label, n);
    name = g_intern_string(numbered);
  }
  return name;
}

static JsonObject *write_track(const Writer *writer, const IbTrack *track) {
  JsonObject *entry = json_object_new();
  json_object_set_string_member(entry, "name", choose_name(writer, track));
  write_keys(writer, track, entry);
  write_playback(track, entry);
  if (track->has_pivot)
    ib_json_set_numbers(
        entry, "pivot",
        (double[]){round(track->pivot.x * 1e3) / 1e3, round(track->pivot.y * 1e3) / 1e3}, 2);
  for (guint i = 0; i < track->transforms->len; i++)
    write_transform(writer, &g_array_index(track->transforms, IbTransformKey, i), entry);
  for (guint i = 0; i < track->parents->len; i++)
    write_parent(writer, &g_array_index(track->parents, IbParentKey, i), entry);
  return entry;
}

static gboolean tags_say_enough(const IbScene *scene, const IbTrack *track) {
  IbPlayback tagged = {.loop = IB_UNSET};
  int easing = IB_UNSET;
  double start = ib_read_playback_tags(scene, track, &tagged, &easing);
  return !ib_track_is_stated(track) ||
         (tagged.loop == track->playback.loop && easing == track->gap[IB_GAP_EASING] &&
          (!track->playback.has_start ||
           fabs(start - ib_track_key(track, 0)->time) < IB_TIME_EPSILON));
}

void ib_write_tracks(const IbScene *scene, const IbSnapshot *items, JsonObject *document) {
  g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
  for (guint t = 0; t < scene->tracks->len; t++)
    g_hash_table_add(names, (gpointer)ib_scene_track(scene, t)->name);
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    if (!track->name && tags_say_enough(scene, track))
      continue;
    g_autoptr(JsonObject) entry = write_track(&(Writer){scene, items, names}, track);
    if (json_object_has_member(entry, "layers") || json_object_has_member(entry, "paths"))
      json_array_add_object_element(list_of(document, "tracks"), g_steal_pointer(&entry));
  }
}
