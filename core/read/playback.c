/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/playback.h"

#include <glib/gi18n-lib.h>

#include "core/document/references.h"

typedef struct {
  IbScene *scene;
  GHashTable *tracks; /* from a name to its IbTrack */
  GHashTable *paths;  /* from a name to its IbPath */
} Reader;

double ib_read_playback_tags(const IbScene *scene, const IbTrack *track, IbPlayback *playback,
                             int *easing) {
  double start = -1;
  g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
  for (guint k = 0; track->kind != IB_TRACK_STILL && k < keys->len; k++) {
    const char *name = ((IbKey *)keys->pdata[k])->name;
    IbTags tags = ib_tags_parse(name ? name : "");
    start = start < 0 ? ib_tag_time_ms(tags.at, scene->settings.frame_rate) : start;
    playback->loop = tags.loops ? IB_LOOP_CYCLE : playback->loop;
    *easing = tags.cuts ? IB_EASING_HOLD : *easing;
  }
  playback->has_start = start >= 0;
  return start;
}

static double number_at(JsonObject *entry, const char *name, guint index) {
  JsonNode *node = json_object_get_member(entry, name);
  return JSON_NODE_HOLDS_ARRAY(node)
             ? json_array_get_double_element(json_node_get_array(node), index)
             : json_node_get_double(node);
}

IbTimingCurve ib_read_curve(JsonObject *entry) {
  if (!json_object_has_member(entry, "curve"))
    return (IbTimingCurve){0};
  return (IbTimingCurve){TRUE, number_at(entry, "curve", 0), number_at(entry, "curve", 1),
                         number_at(entry, "curve", 2), number_at(entry, "curve", 3)};
}

static IbTransformKey read_transform(const Reader *reader, JsonObject *entry) {
  IbTransformKey key = {
      .id = ib_new_id(),
      .time = ib_entry_number(entry, "time", 0),
      .easing = (IbEasing)ib_entry_choice(entry, "easing", ib_easing_choices, IB_EASING_LINEAR),
      .curve = ib_read_curve(entry),
      .orients = json_object_get_boolean_member_with_default(entry, "orient", FALSE)};
  for (IbChannel c = 0; c < IB_CHANNELS; c++)
    if (json_object_has_member(entry, ib_channel_members[c]))
      ib_transform_key_set(&key, c,
                           number_at(entry, ib_channel_members[c], c == IB_CHANNEL_SCALE_Y));
  const char *route = json_object_get_string_member_with_default(entry, "route", NULL);
  const IbPath *path = route ? g_hash_table_lookup(reader->paths, route) : NULL;
  key.route = path ? path->item.id : 0;
  return key;
}

static IbParentKey read_parent(const Reader *reader, const IbTrack *track, JsonObject *entry) {
  const char *name = ib_parent_name(entry);
  const IbTrack *parent = name ? g_hash_table_lookup(reader->tracks, name) : NULL;
  IbParentKey key = {ib_new_id(), ib_entry_number(entry, "time", 0),
                     .track = parent ? parent->id : 0};
  if (!parent || !json_object_has_member(entry, "bone"))
    return key;

  JsonObject *bone = json_object_get_object_member(entry, "bone");
  key.has_bone = TRUE;
  key.bone = (IbJointIndex){(guint)ib_entry_number(bone, "stroke", 0),
                            (guint)ib_entry_number(bone, "anchor", 0)};
  if (!ib_path_has_joint(ib_track_first_bones(parent), key.bone, TRUE))
    ib_warn(reader->scene->warnings,
            _("“%s” is carried by the whole of “%s”, which has no bone that starts at anchor %u of "
              "stroke %u. Correct the \"bone\" of that entry in the document's \"parents\"."),
            track->name, parent->name, key.bone.anchor, key.bone.chain);
  return key;
}

static void read_entry(const Reader *reader, IbTrack *track, JsonObject *entry) {
  IbPlayback *playback = &track->playback;
  IbKey *first = ib_track_key(track, 0);
  first->time = ib_entry_number(entry, "start", first->time);
  *playback = (IbPlayback){playback->has_start || json_object_has_member(entry, "start"),
                           ib_entry_number(entry, "end", -1),
                           ib_entry_choice(entry, "loop", ib_loop_words, playback->loop),
                           (int)ib_entry_number(entry, "step", 1)};
  track->gap[IB_GAP_EASING] =
      ib_entry_choice(entry, "easing", ib_easing_choices, track->gap[IB_GAP_EASING]);
  track->gap[IB_GAP_TURNS] = (int)ib_entry_number(entry, "turns", IB_UNSET);
  track->has_pivot = json_object_has_member(entry, "pivot");
  if (track->has_pivot)
    track->pivot = ib_point(number_at(entry, "pivot", 0), number_at(entry, "pivot", 1));

  for (guint i = 0; i < ib_entry_count(entry, "transforms"); i++) {
    IbTransformKey key = read_transform(reader, ib_entry(entry, "transforms", i));
    g_array_append_val(track->transforms, key);
  }
  for (guint i = 0; i < ib_entry_count(entry, "parents"); i++) {
    IbParentKey key = read_parent(reader, track, ib_entry(entry, "parents", i));
    g_array_append_val(track->parents, key);
  }
}

void ib_read_playback(IbScene *scene, GHashTable *entries) {
  g_autoptr(GHashTable) tracks = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < scene->image->paths->len; i++)
    g_hash_table_insert(paths, ((IbItem *)scene->image->paths->pdata[i])->name,
                        scene->image->paths->pdata[i]);

  for (guint t = 0; t < scene->tracks->len; t++) {
    IbTrack *track = ib_scene_track(scene, t);
    double start =
        ib_read_playback_tags(scene, track, &track->playback, &track->gap[IB_GAP_EASING]);
    ib_track_key(track, 0)->time = MAX(start, 0);
    JsonObject *entry = g_hash_table_lookup(entries, track);
    track->name = entry ? g_intern_string(json_object_get_string_member(entry, "name")) : NULL;
    if (entry)
      g_hash_table_insert(tracks, (gpointer)track->name, track);
  }
  for (guint t = 0; t < scene->tracks->len; t++) {
    IbTrack *track = ib_scene_track(scene, t);
    if (track->name)
      read_entry(&(Reader){scene, tracks, paths}, track, g_hash_table_lookup(entries, track));
  }
}
