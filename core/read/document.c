/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/document.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/document/color.h"
#include "core/document/references.h"
#include "core/document/text.h"
#include "core/model/renaming.h"
#include "core/names/names.h"
#include "core/read/playback.h"

/* Where an item is in the scene. `key` is NULL if the item is in no key. */
typedef struct {
  const IbItem *item;
  IbTrack *track;
  IbKey *key;
  IbKeyPath *path;   /* NULL for a layer */
  gboolean is_child; /* of the key's group */
} Location;

typedef struct {
  IbScene *scene;
  IbDirectory *directory;
  GHashTable *locations; /* from an item's id to its Place */
  const char *list;      /* the name of the document's list that is being read */
} Reader;

static void add_location(const Reader *reader, int id, Location location) {
  g_hash_table_insert(reader->locations, GINT_TO_POINTER(id),
                      g_memdup2(&location, sizeof location));
}

static void index_track(const Reader *reader, IbTrack *track) {
  g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
  for (guint i = 0; i < track->pieces->len; i++)
    add_location(reader, g_array_index(track->pieces, int, i),
                 (Location){.track = track, keys->pdata[0], .is_child = TRUE});
  for (guint k = 0; k < keys->len; k++) {
    IbKey *key = keys->pdata[k];
    /* If paths alone make the keys and pose a single layer, that layer stands for the first key. */
    int id = k == 0 && track->pieces->len == 1 ? g_array_index(track->pieces, int, 0) : key->layer;
    const IbLayer *layer = (const IbLayer *)ib_snapshot_item(reader->scene->image, id);
    if (layer)
      add_location(reader, id, (Location){.track = track, key});
    for (guint i = 0; layer && layer->children && i < layer->children->len; i++)
      add_location(reader, ((IbItem *)layer->children->pdata[i])->id,
                   (Location){.track = track, key, .is_child = TRUE});
    for (guint i = 0; i < key->paths->len; i++)
      add_location(reader, ib_key_path(key, i)->id,
                   (Location){.track = track, key, ib_key_path(key, i)});
  }
}

/* Loading has dropped the entries for missing items, so the lookup cannot fail. */
static Location locate(const Reader *reader, JsonObject *reference) {
  const char *kind = ib_mention_kind(reference),
             *name = json_object_get_string_member(reference, kind);
  const IbItem *item = ib_directory_find(reader->directory, kind, name)->pdata[0];
  const Location *known = g_hash_table_lookup(reader->locations, GINT_TO_POINTER(item->id));
  Location location = known ? *known : (Location){0};
  location.item = item;
  return location;
}

/* Warns that the entry is ignored. Returns FALSE, for the caller to return. */
static gboolean ignore(const Reader *reader, Location location, const char *cause) {
  ib_warn(reader->scene->warnings,
          /* Translators: an item's name, a JSON member, and a cause such as "it is not a key".
           * The causes come next, and are used nowhere else. */
          _("The document's entry for “%s” in “%s” is ignored, as %s. Correct the "
            "entry, or remove it from the document."),
          location.item->name, reader->list, cause);
  return FALSE;
}

/* Moves the entry's "pieces" into the key, which may be NULL. */
static void take_pieces(const Reader *reader, JsonObject *entry, IbKey *key) {
  if (key && json_object_has_member(entry, "pieces")) {
    g_clear_pointer(&key->pieces, g_array_unref);
    key->pieces = g_array_new(FALSE, FALSE, sizeof(int));
  }
  for (guint i = 0; key && i < ib_entry_count(entry, "pieces"); i++) {
    const char *name =
        json_array_get_string_element(json_object_get_array_member(entry, "pieces"), i);
    const IbItem *layer = ib_directory_find(reader->directory, "layer", name)->pdata[0];
    g_array_append_val(key->pieces, layer->id);
  }
  json_object_remove_member(entry, "pieces");
}

/* Each of these returns whether a track now holds the entry. */

static gboolean read_gap(const Reader *reader, JsonObject *entry) {
  Location location = locate(reader, entry);
  take_pieces(reader, entry, location.is_child ? NULL : location.key);
  if (!location.key || location.is_child)
    return ignore(reader, location, _("it is not a key"));
  int *gap = location.key->gap;
  gap[IB_GAP_EASING] = ib_entry_choice(entry, "easing", ib_easing_choices, gap[IB_GAP_EASING]);
  gap[IB_GAP_INBETWEENS] = (int)ib_entry_number(entry, "inbetweens", gap[IB_GAP_INBETWEENS]);
  gap[IB_GAP_TURNS] = (int)ib_entry_number(entry, "turns", gap[IB_GAP_TURNS]);
  if (json_object_has_member(entry, "curve") || json_object_has_member(entry, "easing"))
    location.key->curve = ib_read_curve(entry);
  return TRUE;
}

static gboolean read_pair(const Reader *reader, JsonObject *entry) {
  Location locations[2] = {0};
  int ends[2] = {0, 0};
  for (int end = 0; end < 2; end++) {
    JsonObject *reference = ib_pair_end(entry, end);
    if (!reference)
      continue;
    locations[end] = locate(reader, reference);
    if (!locations[end].path || !ib_path_is_art(locations[end].path))
      return ignore(reader, locations[end], _("that path is not part of any key's drawing"));
    ends[end] =
        ib_path_stroke(locations[end].path, (guint)ib_entry_number(reference, "stroke", 0))->id;
  }
  if (ends[0] && locations[0].key == locations[1].key)
    return ignore(reader, locations[0], _("both strokes of the pair are in the same key"));
  if (ends[0] && ends[1] && locations[0].track != locations[1].track)
    return ignore(reader, locations[0], _("the two strokes of the pair are in different series"));
  IbTrack *track = locations[ends[0] == 0].track;
  IbStrokePair pair = {ends[0], ends[1],
                       ib_entry_choice(entry, "direction", ib_direction_words, 0)};
  if (track)
    g_array_append_val(track->pairs, pair);
  return track != NULL;
}

static void read_color(const IbScene *scene, JsonObject *entry, const char *name, IbColor *color) {
  float rgba[4];
  if (ib_color_parse(json_object_get_string_member_with_default(entry, name, ""), rgba))
    *color = ib_color_from_srgb(rgba, scene->image->format);
}

static IbDashes get_dashes(JsonObject *entry, const IbDashes *otherwise) {
  if (!json_object_has_member(entry, "dashes"))
    return *otherwise;
  JsonArray *values = json_object_get_array_member(entry, "dashes");
  float lengths[IB_MAX_DASHES];
  guint n = MIN(json_array_get_length(values), IB_MAX_DASHES);
  for (guint i = 0; i < n; i++)
    lengths[i] = json_array_get_double_element(values, i);
  return ib_dashes_new(lengths, n, ib_entry_number(entry, "dash-offset", 0));
}

static void restyle(const IbScene *scene, JsonObject *entry, IbKeyStroke *stroke) {
  static const char *const members[] = {"color", "fill", "width", "softness",
                                        "cap",   "join", "dashes"};
  for (guint i = 0; i < G_N_ELEMENTS(members); i++)
    stroke->given |= (guint)json_object_has_member(entry, members[i]) << i;
  IbPen *pen = &stroke->style.pen;
  read_color(scene, entry, "color", &stroke->style.color);
  read_color(scene, entry, "fill", &stroke->style.fill);
  *pen = (IbPen){ib_entry_number(entry, "width", pen->width),
                 ib_entry_number(entry, "softness", pen->softness),
                 ib_entry_choice(entry, "cap", ib_cap_words, (int)pen->cap),
                 ib_entry_choice(entry, "join", ib_join_words, (int)pen->join),
                 get_dashes(entry, &pen->dashes)};
  if (!json_object_has_member(entry, "pressure"))
    return;
  JsonArray *values = json_object_get_array_member(entry, "pressure");
  g_autoptr(GArray) pressure = g_array_new(FALSE, FALSE, sizeof(float));
  for (guint i = 0; i < json_array_get_length(values); i++)
    g_array_append_vals(pressure, &(float){json_array_get_double_element(values, i)}, 1);
  ib_stroke_set_pressure(stroke, pressure);
}

/* A style for a path in no key gets no warning. It is kept, in case the path joins a key later. */
static gboolean read_path_style(const Reader *reader, JsonObject *entry) {
  IbKeyPath *path = json_object_has_member(entry, "stroke") ? NULL : locate(reader, entry).path;
  for (guint i = 0; path && i < path->strokes->len; i++)
    restyle(reader->scene, entry, ib_path_stroke(path, i));
  return path != NULL;
}

static gboolean read_stroke_style(const Reader *reader, JsonObject *entry) {
  IbKeyPath *path = locate(reader, entry).path;
  if (path)
    restyle(reader->scene, entry, ib_path_stroke(path, (guint)ib_entry_number(entry, "stroke", 0)));
  return path != NULL;
}

/* An entry for a layer takes effect but also stays among the leftovers, since no edit changes it
 * and the writer does not write it again. */
static gboolean read_held(const Reader *reader, JsonObject *entry) {
  Location location = locate(reader, entry);
  if (!location.key)
    return ignore(reader, location, _("it is not part of a key"));
  if (!location.path) {
    g_array_append_vals(
        location.track->held_layers,
        &(GQuark){location.is_child ? ib_name_part_of_layer(location.item->name) : 0}, 1);
    return FALSE;
  }
  for (guint k = 0; k < location.track->keys->len; k++)
    for (guint i = 0; i < ib_track_key(location.track, k)->paths->len; i++) {
      IbKeyPath *path = ib_key_path(ib_track_key(location.track, k), i);
      path->is_held |= path->part == location.path->part;
    }
  return TRUE;
}

static IbJointIndex joint_of(JsonObject *entry) {
  return (IbJointIndex){(guint)ib_entry_number(entry, "stroke", 0),
                        (guint)ib_entry_number(entry, "anchor", 0)};
}

static gboolean read_bone_value(const Reader *reader, JsonObject *entry) {
  Location location = locate(reader, entry);
  if (!location.path || location.path != ib_track_first_bones(location.track))
    return ignore(reader, location, _("it is not the first pose's “bones” path"));
  if (!ib_path_has_joint(location.path, joint_of(entry), TRUE))
    return ignore(reader, location, _("no bone starts at that anchor"));
  gboolean is_dab = json_object_has_member(entry, "weight");
  if (!is_dab && !json_object_has_member(entry, "depth"))
    return FALSE;
  IbBoneValue value = {joint_of(entry), ib_entry_number(entry, is_dab ? "weight" : "depth", 0),
                       ib_point(ib_entry_number(entry, "x", 0), ib_entry_number(entry, "y", 0)),
                       ib_entry_number(entry, "radius", 0)};
  g_array_append_val(is_dab ? location.track->dabs : location.track->depths, value);
  return TRUE;
}

static gboolean read_pin(const Reader *reader, JsonObject *entry) {
  Location location = locate(reader, entry);
  if (!location.path || location.path != ib_key_bones(location.key))
    return ignore(reader, location, _("it is not a key's “bones” path"));
  IbJointIndex joint = joint_of(entry);
  g_array_append_val(location.key->pins, joint);
  return TRUE;
}

/* A key's own group is no piece, as its children are. */
static gboolean is_piece(Location location) {
  if (location.path)
    return ib_path_is_art(location.path);
  return location.key && (location.is_child || !((const IbLayer *)location.item)->children);
}

static gboolean read_piece(const Reader *reader, JsonObject *entry) {
  Location location = locate(reader, entry);
  IbJointIndex bone = joint_of(json_object_get_object_member(entry, "bone"));
  if (!is_piece(location) || !ib_track_first_bones(location.track))
    return ignore(reader, location, _("it is not a piece of a figure with bones"));
  if (!ib_path_has_joint(ib_track_first_bones(location.track), bone, TRUE))
    return ignore(reader, location, _("no bone starts at that anchor"));
  IbAttachedPiece piece = {location.path ? 0 : location.item->id,
                           location.path ? location.path->part
                                         : ib_name_part_of_layer(location.item->name),
                           bone, location.path ? location.path->id : 0};
  g_array_append_val(location.track->attachments, piece);
  return TRUE;
}

/* Path styles are read before stroke styles, so that a stroke's style overrides its path's. */
static const struct {
  const char *list;
  gboolean (*read)(const Reader *reader, JsonObject *entry);
} passes[] = {
    {"keys", read_gap},           {"pairs", read_pair},
    {"styles", read_path_style},  {"styles", read_stroke_style},
    {"held", read_held},          {"bones", read_bone_value},
    {"weights", read_bone_value}, {"pins", read_pin},
    {"pieces", read_piece},
};

void ib_read_document(IbScene *scene, JsonObject *document) {
  g_autoptr(IbDirectory) directory = scene->image->document ? ib_directory_new(scene->image) : NULL;
  g_autoptr(GHashTable) locations = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Reader reader = {scene, directory, locations, NULL};
  for (guint t = 0; directory && t < scene->tracks->len; t++)
    if (ib_scene_track(scene, t)->kind != IB_TRACK_STILL)
      index_track(&reader, ib_scene_track(scene, t));

  for (gsize pass = 0; pass < G_N_ELEMENTS(passes); pass++) {
    reader.list = passes[pass].list;
    JsonArray *left = json_array_new();
    for (guint i = 0; i < ib_entry_count(document, reader.list); i++)
      if (!passes[pass].read(&reader, ib_entry(document, reader.list, i)))
        json_array_add_object_element(left, json_object_ref(ib_entry(document, reader.list, i)));
    json_object_set_array_member(document, reader.list, left);
  }
  json_object_remove_member(document, "tracks");
  char *text = ib_document_print(document);
  scene->leftovers = g_bytes_new_take(text, strlen(text));
}
