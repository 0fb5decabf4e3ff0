/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/write-document.h"

#include "core/document/color.h"
#include "core/document/references.h"
#include "core/document/settings.h"
#include "core/document/text.h"
#include "core/model/renaming.h"
#include "core/read/track-flags.h"
#include "core/read/write-tracks.h"

typedef struct {
  const IbScene *scene;
  const IbSnapshot *items;
  JsonObject *document;
} Writer;

/* Where a stroke is. */
typedef struct {
  guint key;
  const IbKeyPath *path;
  guint index;
} Address;

static JsonObject *new_reference(const Writer *writer, const char *kind, int id) {
  JsonObject *object = json_object_new();
  json_object_set_string_member(object, kind, ib_snapshot_item(writer->items, id)->name);
  return object;
}

static JsonObject *new_stroke_reference(const Writer *writer, const IbKeyPath *path, guint index) {
  JsonObject *object = new_reference(writer, "path", path->id);
  json_object_set_int_member(object, "stroke", index);
  return object;
}

static JsonObject *add_entry(const Writer *writer, const char *list, JsonObject *entry) {
  if (!json_object_has_member(writer->document, list))
    json_object_set_array_member(writer->document, list, json_array_new());
  json_array_add_object_element(json_object_get_array_member(writer->document, list), entry);
  return entry;
}

/* Floats would be printed with all the digits of a double. */
static double round_for_json(double value) {
  return round(value * 1000) / 1000;
}

static void write_shown_pieces(const Writer *writer, const IbKey *key, JsonObject *entry) {
  g_autoptr(JsonArray) names = json_array_new();
  for (guint i = 0; key->pieces && i < key->pieces->len; i++) {
    const IbLayer *layer =
        ib_snapshot_find_layer(writer->items, g_array_index(key->pieces, int, i));
    if (layer)
      json_array_add_string_element(names, layer->item.name);
  }
  if (json_array_get_length(names) > 0)
    json_object_set_array_member(entry, "pieces", json_array_ref(names));
}

static void write_gap(const Writer *writer, const IbKey *key) {
  const int *gap = key->gap;
  if (gap[0] == IB_UNSET && gap[1] == IB_UNSET && gap[2] == IB_UNSET && !key->curve.is_given &&
      !key->pieces)
    return;
  JsonObject *entry =
      add_entry(writer, "keys",
                key->layer ? new_reference(writer, "layer", key->layer)
                           : new_reference(writer, "path", ib_key_named_path(key)->id));
  if (gap[IB_GAP_EASING] != IB_UNSET)
    json_object_set_string_member(entry, "easing", ib_easing_choices[gap[IB_GAP_EASING]].name);
  ib_write_curve(&key->curve, entry);
  if (gap[IB_GAP_INBETWEENS] != IB_UNSET)
    json_object_set_int_member(entry, "inbetweens", gap[IB_GAP_INBETWEENS]);
  if (gap[IB_GAP_TURNS] != IB_UNSET)
    json_object_set_int_member(entry, "turns", gap[IB_GAP_TURNS]);
  write_shown_pieces(writer, key, entry);
}

static void set_color(const Writer *writer, JsonObject *entry, const char *name, IbColor color) {
  g_autofree char *text = ib_color_print(color, writer->items->format);
  json_object_set_string_member(entry, name, text);
}

static void set_rounded(JsonObject *entry, const char *name, const float *numbers, gsize n) {
  g_autofree double *rounded = g_new(double, n);
  for (gsize i = 0; i < n; i++)
    rounded[i] = round_for_json(numbers[i]);
  ib_json_set_numbers(entry, name, rounded, n);
}

static void write_style(const Writer *writer, const IbKeyPath *path, guint index) {
  const IbKeyStroke *stroke = ib_path_stroke(path, index);
  if (!stroke->given && !stroke->pressure)
    return;
  const IbPen *pen = &stroke->style.pen;
  /* A style for the whole path is preferred, as it stays valid when strokes are added in GIMP. */
  JsonObject *entry =
      add_entry(writer, "styles",
                path->strokes->len == 1 ? new_reference(writer, "path", path->id)
                                        : new_stroke_reference(writer, path, index));
  if (stroke->given & IB_GIVES_COLOR)
    set_color(writer, entry, "color", stroke->style.color);
  if (stroke->given & IB_GIVES_FILL)
    set_color(writer, entry, "fill", stroke->style.fill);
  if (stroke->given & IB_GIVES_WIDTH)
    json_object_set_double_member(entry, "width", round_for_json(pen->width));
  if (stroke->given & IB_GIVES_SOFTNESS)
    json_object_set_double_member(entry, "softness", round_for_json(pen->softness));
  if (stroke->given & IB_GIVES_CAP)
    json_object_set_string_member(entry, "cap", ib_cap_words[pen->cap].name);
  if (stroke->given & IB_GIVES_JOIN)
    json_object_set_string_member(entry, "join", ib_join_words[pen->join].name);
  if (stroke->given & IB_GIVES_DASHES)
    set_rounded(entry, "dashes", pen->dashes.lengths, pen->dashes.n);
  if (stroke->given & IB_GIVES_DASHES && pen->dashes.offset != 0)
    json_object_set_double_member(entry, "dash-offset", round_for_json(pen->dashes.offset));
  if (!stroke->pressure)
    return;
  gsize size;
  const float *pressure = g_bytes_get_data(stroke->pressure, &size);
  set_rounded(entry, "pressure", pressure, size / sizeof *pressure);
}

/* NULL if the path has no such joint, or with `is_bone` if no bone starts there. */
static JsonObject *add_joint(const Writer *writer, const char *list, const IbKeyPath *bones,
                             IbJointIndex joint, gboolean is_bone) {
  if (!ib_path_has_joint(bones, joint, is_bone))
    return NULL;
  JsonObject *entry = add_entry(writer, list, new_stroke_reference(writer, bones, joint.chain));
  json_object_set_int_member(entry, "anchor", joint.anchor);
  return entry;
}

static void write_bone_values(const Writer *writer, const IbTrack *track) {
  const IbKeyPath *bones = ib_track_first_bones(track);
  for (guint i = 0; i < track->depths->len; i++) {
    IbBoneValue depth = g_array_index(track->depths, IbBoneValue, i);
    JsonObject *entry = add_joint(writer, "bones", bones, depth.bone, TRUE);
    if (entry)
      json_object_set_double_member(entry, "depth", round_for_json(depth.value));
  }
  for (guint i = 0; i < track->dabs->len; i++) {
    IbBoneValue dab = g_array_index(track->dabs, IbBoneValue, i);
    JsonObject *entry = add_joint(writer, "weights", bones, dab.bone, TRUE);
    if (!entry)
      continue;
    json_object_set_double_member(entry, "x", round_for_json(dab.centre.x));
    json_object_set_double_member(entry, "y", round_for_json(dab.centre.y));
    json_object_set_double_member(entry, "radius", round_for_json(dab.radius));
    json_object_set_double_member(entry, "weight", round_for_json(dab.value));
  }
}

static void write_pair(const Writer *writer, IbStrokePair pair, GHashTable *addresses) {
  const Address *ends[] = {g_hash_table_lookup(addresses, GINT_TO_POINTER(pair.from)),
                           g_hash_table_lookup(addresses, GINT_TO_POINTER(pair.to))};
  if ((pair.from && !ends[0]) || (pair.to && !ends[1]) || (!ends[0] && !ends[1]) ||
      (ends[0] && ends[1] && ends[0]->key == ends[1]->key))
    return;
  JsonObject *entry = add_entry(writer, "pairs", json_object_new());
  for (int end = 0; end < 2; end++)
    json_object_set_object_member(
        entry, ib_pair_ends[end],
        ends[end] ? new_stroke_reference(writer, ends[end]->path, ends[end]->index) : NULL);
  if (pair.direction != IB_DIRECTION_AUTO)
    json_object_set_string_member(entry, "direction", ib_direction_words[pair.direction].name);
}

static void write_pieces(const Writer *writer, const IbTrack *track) {
  for (guint i = 0; i < track->attachments->len; i++) {
    IbAttachedPiece piece = g_array_index(track->attachments, IbAttachedPiece, i);
    const IbItem *item = piece.layer
                             ? (const IbItem *)ib_snapshot_find_layer(writer->items, piece.layer)
                             : ib_snapshot_item(writer->items, piece.path);
    if (!item)
      continue;
    JsonObject *entry = add_entry(writer, "pieces", json_object_new()), *bone = json_object_new();
    json_object_set_string_member(entry, piece.layer ? "layer" : "path", item->name);
    json_object_set_int_member(bone, "stroke", piece.bone.chain);
    json_object_set_int_member(bone, "anchor", piece.bone.anchor);
    json_object_set_object_member(entry, "bone", bone);
  }
}

static void write_keys(const Writer *writer, const IbTrack *track) {
  g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
  g_autoptr(GHashTable) addresses = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_autoptr(GHashTable) held = g_hash_table_new(NULL, NULL);
  for (guint k = 0; k < keys->len; k++) {
    const IbKey *key = keys->pdata[k];
    write_gap(writer, key);
    for (guint i = 0; i < key->pins->len; i++)
      add_joint(writer, "pins", ib_key_bones(key), g_array_index(key->pins, IbJointIndex, i),
                FALSE);
    for (guint p = 0; p < key->paths->len; p++) {
      const IbKeyPath *path = ib_key_path(key, p);
      if (path->is_held && g_hash_table_add(held, GUINT_TO_POINTER(path->part)))
        add_entry(writer, "held", new_reference(writer, "path", path->id));
      for (guint i = 0; i < path->strokes->len; i++) {
        write_style(writer, path, i);
        g_hash_table_insert(addresses, GINT_TO_POINTER(ib_path_stroke(path, i)->id),
                            g_memdup2(&(Address){k, path, i}, sizeof(Address)));
      }
    }
  }
  for (guint i = 0; i < track->pairs->len; i++)
    write_pair(writer, g_array_index(track->pairs, IbStrokePair, i), addresses);
  write_pieces(writer, track);
}

static gboolean item_exists(const IbDirectory *directory, JsonObject *reference) {
  if (!reference)
    return TRUE;
  const char *kind = ib_mention_kind(reference);
  const GPtrArray *items =
      ib_directory_find(directory, kind, json_object_get_string_member(reference, kind));
  return items && items->len == 1;
}

/* Removes the leftover entries whose items have been deleted, and any lists that are then empty. */
static void prune(const Writer *writer) {
  g_autoptr(IbDirectory) directory = ib_directory_new(writer->items);
  for (const IbMember *list = ib_document_members; list->name; list++) {
    if (list->kind != IB_VALUE_ENTRIES)
      continue;
    for (guint i = ib_entry_count(writer->document, list->name); i-- > 0;) {
      JsonObject *entry = ib_entry(writer->document, list->name, i);
      if (g_str_equal(list->name, "pairs") ? !item_exists(directory, ib_pair_end(entry, 0)) ||
                                                 !item_exists(directory, ib_pair_end(entry, 1))
                                           : !item_exists(directory, entry))
        json_array_remove_element(json_object_get_array_member(writer->document, list->name), i);
    }
    if (ib_entry_count(writer->document, list->name) == 0)
      json_object_remove_member(writer->document, list->name);
  }
}

JsonObject *ib_write_document(const IbScene *scene, const IbSnapshot *items) {
  gsize size;
  const char *leftovers = g_bytes_get_data(scene->leftovers, &size);
  Writer writer = {scene, items, ib_document_parse(leftovers, size, NULL)};
  prune(&writer);
  json_object_remove_member(writer.document, "wait");
  if (ib_scene_wait(scene) > 0)
    json_object_set_double_member(writer.document, "wait", ib_scene_wait(scene));
  json_object_remove_member(writer.document, "duration");
  if (scene->duration > 0)
    json_object_set_double_member(writer.document, "duration", scene->duration);
  ib_write_tracks(scene, items, writer.document);
  for (guint t = 0; t < scene->tracks->len; t++) {
    write_keys(&writer, ib_scene_track(scene, t));
    write_bone_values(&writer, ib_scene_track(scene, t));
  }
  ib_document_set_settings(writer.document, &scene->settings, items->format);
  if (scene->active)
    ib_write_track_flags(scene, writer.document);
  return writer.document;
}
