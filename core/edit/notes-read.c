/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/notes-read.h"

#include <string.h>

#include "core/document/color.h"
#include "core/document/references.h"
#include "core/document/text.h"

typedef struct {
  IbKey *key;
  IbKeyPath *path; /* NULL for a layer */
} Place;

static Place find(const IbScene *scene, JsonObject *mention) {
  const char *kind = ib_mention_kind(mention), *name = json_object_get_string_member(mention, kind);
  for (guint k = 0; k < scene->keys->len; k++) {
    IbKey *key = ib_scene_key(scene, k);
    if (g_str_equal(kind, "layer") && key->layer > 0 && g_str_equal(key->name, name))
      return (Place){key, NULL};
    for (guint i = 0; g_str_equal(kind, "path") && i < key->paths->len; i++)
      if (g_strcmp0(ib_key_path(key, i)->name, name) == 0)
        return (Place){key, ib_key_path(key, i)};
  }
  return (Place){0};
}

static double number(JsonObject *object, const char *name, double otherwise) {
  return json_object_get_double_member_with_default(object, name, otherwise);
}

static int word(JsonObject *object, const char *name, const IbChoice *words, int otherwise) {
  const char *given = json_object_get_string_member_with_default(object, name, NULL);
  return given ? ib_word_find(words, given) : otherwise;
}

/* Each returns whether the work now holds the entry. */

static gboolean read_gap(IbScene *scene, JsonObject *entry) {
  IbKey *key = find(scene, entry).key;
  if (!key)
    return FALSE;
  int *gap = key->gap;
  gap[IB_GAP_EASING] = word(entry, "easing", ib_easing_choices, gap[IB_GAP_EASING]);
  gap[IB_GAP_INBETWEENS] = (int)number(entry, "inbetweens", gap[IB_GAP_INBETWEENS]);
  gap[IB_GAP_TURNS] = (int)number(entry, "turns", gap[IB_GAP_TURNS]);
  return TRUE;
}

static gboolean read_pair(IbScene *scene, JsonObject *entry) {
  int ends[2] = {0, 0};
  for (int end = 0; end < 2; end++) {
    JsonObject *mention = ib_pair_end(entry, end);
    const IbKeyPath *path = mention ? find(scene, mention).path : NULL;
    if (mention && !path)
      return FALSE;
    ends[end] = path ? ib_path_stroke(path, (guint)number(mention, "stroke", 0))->id : 0;
  }
  IbStrokePair pair = {ends[0], ends[1], word(entry, "direction", ib_direction_words, 0)};
  g_array_append_val(scene->pairs, pair);
  return TRUE;
}

static void read_color(const IbScene *scene, JsonObject *entry, const char *name, IbColor *color) {
  float rgba[4];
  if (ib_color_parse(json_object_get_string_member_with_default(entry, name, ""), rgba))
    *color = ib_color_from_srgb(rgba, scene->image->format);
}

static void restyle(const IbScene *scene, JsonObject *entry, IbKeyStroke *stroke) {
  static const char *const members[] = {"color", "fill", "width", "softness", "cap", "join"};
  for (guint i = 0; i < G_N_ELEMENTS(members); i++)
    stroke->given |= (guint)json_object_has_member(entry, members[i]) << i;
  IbPen *pen = &stroke->style.pen;
  read_color(scene, entry, "color", &stroke->style.color);
  read_color(scene, entry, "fill", &stroke->style.fill);
  *pen = (IbPen){number(entry, "width", pen->width), number(entry, "softness", pen->softness),
                 word(entry, "cap", ib_cap_words, (int)pen->cap),
                 word(entry, "join", ib_join_words, (int)pen->join)};
  if (!json_object_has_member(entry, "pressure"))
    return;
  JsonArray *values = json_object_get_array_member(entry, "pressure");
  g_autoptr(GArray) pressure = g_array_new(FALSE, FALSE, sizeof(float));
  for (guint i = 0; i < json_array_get_length(values); i++)
    g_array_append_vals(pressure, &(float){json_array_get_double_element(values, i)}, 1);
  ib_stroke_set_pressure(stroke, pressure);
}

static gboolean read_path_style(IbScene *scene, JsonObject *entry) {
  IbKeyPath *path = json_object_has_member(entry, "stroke") ? NULL : find(scene, entry).path;
  for (guint i = 0; path && i < path->strokes->len; i++)
    restyle(scene, entry, ib_path_stroke(path, i));
  return path != NULL;
}

static gboolean read_stroke_style(IbScene *scene, JsonObject *entry) {
  IbKeyPath *path = find(scene, entry).path;
  if (path)
    restyle(scene, entry, ib_path_stroke(path, (guint)number(entry, "stroke", 0)));
  return path != NULL;
}

static gboolean read_held(IbScene *scene, JsonObject *entry) {
  const IbKeyPath *held = find(scene, entry).path;
  for (guint k = 0; held && k < scene->keys->len; k++)
    for (guint i = 0; i < ib_scene_key(scene, k)->paths->len; i++) {
      IbKeyPath *path = ib_key_path(ib_scene_key(scene, k), i);
      path->is_held |= path->part == held->part;
    }
  return held != NULL;
}

static IbJointIndex joint_of(JsonObject *entry) {
  return (IbJointIndex){(guint)number(entry, "stroke", 0), (guint)number(entry, "anchor", 0)};
}

static gboolean is_on_bones(Place place) {
  return place.path && place.path == ib_key_bones(place.key);
}

static gboolean read_note(IbScene *scene, JsonObject *entry) {
  if (!is_on_bones(find(scene, entry)))
    return FALSE;
  gboolean is_dab = json_object_has_member(entry, "weight");
  IbBoneValue note = {joint_of(entry), number(entry, is_dab ? "weight" : "depth", 0),
                      ib_point(number(entry, "x", 0), number(entry, "y", 0)),
                      number(entry, "radius", 0)};
  g_array_append_val(is_dab ? scene->dabs : scene->depths, note);
  return TRUE;
}

static gboolean read_pin(IbScene *scene, JsonObject *entry) {
  Place place = find(scene, entry);
  IbJointIndex joint = joint_of(entry);
  if (is_on_bones(place))
    g_array_append_val(place.key->pins, joint);
  return is_on_bones(place);
}

static const struct {
  const char *list;
  gboolean (*read)(IbScene *scene, JsonObject *entry);
} passes[] = {
    {"keys", read_gap},          {"pairs", read_pair},
    {"styles", read_path_style}, {"styles", read_stroke_style},
    {"held", read_held},         {"bones", read_note},
    {"weights", read_note},      {"pins", read_pin},
};

void ib_notes_read(IbScene *scene, JsonObject *document) {
  for (gsize pass = 0; pass < G_N_ELEMENTS(passes); pass++) {
    const char *list = passes[pass].list;
    JsonArray *left = json_array_new();
    for (guint i = 0; i < ib_entry_count(document, list); i++)
      if (!passes[pass].read(scene, ib_entry(document, list, i)))
        json_array_add_object_element(left, json_object_ref(ib_entry(document, list, i)));
    json_object_set_array_member(document, list, left);
  }
  char *text = ib_document_print(document);
  scene->leftovers = g_bytes_new_take(text, strlen(text));
}
