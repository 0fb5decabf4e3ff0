/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/document.h"

#include <glib/gi18n-lib.h>

#include "core/document/color.h"
#include "core/document/load.h"
#include "core/document/references.h"
#include "core/read/names/names.h"
#include "core/read/parts.h"

/* What an item is in the scene. All zeros for one that is in no key. */
typedef struct {
  const IbItem *item;
  IbKeyArt *key;
  guint key_index;
  GQuark part;
  gboolean is_child;  /* of a group key */
  GPtrArray *strokes; /* IbStroke, borrowed, by index in the path; NULL if it draws none */
} Standing;

typedef struct {
  IbTrackArt *art;
  IbDirectory *directory;
  GHashTable *standings; /* IbItem to Standing */
  IbWarnings *warnings;
  const char *list; /* the one being read */
} Reader;

static void free_standing(gpointer data) {
  g_clear_pointer(&((Standing *)data)->strokes, g_ptr_array_unref);
  g_free(data);
}

static Standing *standing_of(const Reader *reader, const IbItem *item) {
  Standing *standing = g_hash_table_lookup(reader->standings, item);
  if (!standing) {
    standing = g_new0(Standing, 1);
    standing->item = item;
    g_hash_table_insert(reader->standings, (gpointer)item, standing);
  }
  return standing;
}

static Standing *place_in_key(const Reader *reader, const IbItem *item, guint key_index) {
  Standing *standing = standing_of(reader, item);
  standing->key = ib_art_key(reader->art, key_index);
  standing->key_index = key_index;
  return standing;
}

static void survey_layer(const Reader *reader, const IbLayer *layer, guint key_index) {
  place_in_key(reader, &layer->item, key_index);
  for (guint i = 0; layer->children && i < layer->children->len; i++) {
    Standing *child = place_in_key(reader, layer->children->pdata[i], key_index);
    g_autofree char *folded = ib_name_fold(child->item->name), *part = ib_name_stem(folded);
    child->part = g_quark_from_string(part);
    child->is_child = TRUE;
  }
}

static void survey_key(const Reader *reader, guint key_index) {
  const IbKeyArt *key = ib_art_key(reader->art, key_index);
  for (guint i = 0; i < key->layers->len; i++)
    survey_layer(reader, key->layers->pdata[i], key_index);
  for (guint i = 0; i < key->paths->len; i++)
    place_in_key(reader, key->paths->pdata[i], key_index);
  for (guint i = 0; i < key->strokes->len; i++) {
    IbStroke *stroke = key->strokes->pdata[i];
    Standing *path = standing_of(reader, &stroke->path->item);
    if (!path->strokes) {
      path->strokes = g_ptr_array_new();
      g_ptr_array_set_size(path->strokes, (int)stroke->path->curves->len);
    }
    path->strokes->pdata[stroke->index] = stroke;
  }
}

static void name_parts(const Reader *reader, const IbClassification *classes,
                       const IbClassifiedLayer *owner) {
  const GPtrArray *children = owner->layer->children;
  standing_of(reader, &owner->layer->item)->part = ib_classified_part(classes, owner, NULL);
  for (guint i = 0; children && i < children->len; i++) {
    Standing *child = standing_of(reader, children->pdata[i]);
    child->part = ib_classified_part(classes, owner, g_quark_to_string(child->part));
  }
}

static void survey(const Reader *reader, const IbClassification *classes) {
  for (guint k = 0; k < reader->art->keys->len; k++)
    survey_key(reader, k);
  for (guint i = 0; i < classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(classes, i);
    standing_of(reader, &path->path->item)->part = ib_classified_part(
        classes, ib_part_is_reserved(path->part) ? NULL : path->owner, path->part);
  }
  for (guint i = 0; classes->tracks->len > 1 && i < classes->layers->len; i++)
    name_parts(reader, classes, ib_classified_layer(classes, i));
}

/* A loaded document names only items that are there. */
static const Standing *find(const Reader *reader, JsonObject *mention) {
  const char *kind = ib_mention_kind(mention), *name = json_object_get_string_member(mention, kind);
  return standing_of(reader, ib_directory_find(reader->directory, kind, name)->pdata[0]);
}

static void ignore(const Reader *reader, const Standing *standing, const char *cause) {
  ib_warn(reader->warnings,
          /* Translators: an item's name, a JSON member, and a cause such as "it is not a key".
           * The causes come next, and are used nowhere else. */
          _("The document's entry for “%s” in “%s” is ignored, as %s. Change that, or take the "
            "entry out of the document."),
          standing->item->name, reader->list, cause);
}

static double number(JsonObject *object, const char *name, double otherwise) {
  return json_object_get_double_member_with_default(object, name, otherwise);
}

static int word(JsonObject *object, const char *name, const IbChoice *words, int otherwise) {
  const char *given = json_object_get_string_member_with_default(object, name, NULL);
  return given ? ib_word_find(words, given) : otherwise;
}

static IbColor color(const Reader *reader, JsonObject *object, const char *name,
                     IbColor otherwise) {
  const char *given = json_object_get_string_member_with_default(object, name, NULL);
  float rgba[4];
  return given && ib_color_parse(given, rgba)
             ? ib_color_from_srgb(rgba, reader->art->snapshot->format)
             : otherwise;
}

static void read_gap(const Reader *reader, JsonObject *entry) {
  const Standing *standing = find(reader, entry);
  if (!standing->key || standing->is_child) {
    ignore(reader, standing, _("it is not a key"));
    return;
  }
  IbGapSettings *gap = &standing->key->gap;
  gap->easing = word(entry, "easing", ib_easing_choices, (int)gap->easing);
  gap->inbetweens = (int)number(entry, "inbetweens", gap->inbetweens);
  gap->turns = (int)number(entry, "turns", gap->turns);
}

static IbStroke *stroke_of(const Standing *path, guint index) {
  return path->strokes ? path->strokes->pdata[index] : NULL;
}

static void read_pair(const Reader *reader, JsonObject *entry) {
  const Standing *paths[2] = {NULL, NULL};
  const IbStroke *strokes[2] = {NULL, NULL};
  for (int end = 0; end < 2; end++) {
    JsonObject *mention = ib_pair_end(entry, end);
    if (!mention)
      continue;
    paths[end] = find(reader, mention);
    strokes[end] = stroke_of(paths[end], (guint)number(mention, "stroke", 0));
    if (!strokes[end]) {
      ignore(reader, paths[end], _("no key draws it"));
      return;
    }
  }
  gboolean both = paths[0] && paths[1];
  if (both && paths[0]->key == paths[1]->key) {
    ignore(reader, paths[0], _("its partner is in the same key"));
    return;
  }
  /* Partners stay so when their keys change places. Only a cycle leads back to an earlier key. */
  int first = both && paths[0]->key_index > paths[1]->key_index &&
              reader->art->settings.loop != IB_LOOP_CYCLE;
  IbForcedPair pair = {strokes[first], strokes[!first],
                       word(entry, "direction", ib_direction_words, IB_DIRECTION_AUTO)};
  if (pair.from || pair.to)
    g_array_append_val(reader->art->forced_pairs, pair);
}

static GArray *read_pressure(JsonArray *values) {
  GArray *pressure = g_array_new(FALSE, FALSE, sizeof(float));
  for (guint i = 0; i < json_array_get_length(values); i++) {
    float value = json_array_get_double_element(values, i);
    g_array_append_val(pressure, value);
  }
  return pressure;
}

/* `pressure` may be NULL, and is shared. */
static void restyle(const Reader *reader, JsonObject *entry, GArray *pressure, IbStroke *stroke) {
  IbStyle *style = &stroke->style;
  style->color = color(reader, entry, "color", style->color);
  if (stroke->line->closed)
    style->fill = color(reader, entry, "fill", style->fill);
  style->pen.width = number(entry, "width", style->pen.width);
  style->pen.softness = number(entry, "softness", style->pen.softness);
  style->pen.cap = word(entry, "cap", ib_cap_words, (int)style->pen.cap);
  style->pen.join = word(entry, "join", ib_join_words, (int)style->pen.join);
  if (pressure) {
    g_clear_pointer(&stroke->pressure, g_array_unref);
    stroke->pressure = g_array_ref(pressure);
  }
}

/* A path that is not drawn keeps its style for when it is, so that is no cause for a warning. */
static void read_style(const Reader *reader, JsonObject *entry) {
  const Standing *path = find(reader, entry);
  if (!path->strokes)
    return;
  g_autoptr(GArray) pressure = json_object_has_member(entry, "pressure")
                                   ? read_pressure(json_object_get_array_member(entry, "pressure"))
                                   : NULL;
  guint last = (guint)number(entry, "stroke", path->strokes->len - 1);
  for (guint i = (guint)number(entry, "stroke", 0); i <= last; i++)
    if (stroke_of(path, i))
      restyle(reader, entry, pressure, stroke_of(path, i));
  path->key->picture_is_strokes = FALSE;
}

static void read_path_style(const Reader *reader, JsonObject *entry) {
  if (!json_object_has_member(entry, "stroke"))
    read_style(reader, entry);
}

static void read_stroke_style(const Reader *reader, JsonObject *entry) {
  if (json_object_has_member(entry, "stroke"))
    read_style(reader, entry);
}

static void read_held(const Reader *reader, JsonObject *entry) {
  const Standing *standing = find(reader, entry);
  if (standing->key)
    g_hash_table_add(reader->art->held_parts, GUINT_TO_POINTER(standing->part));
  else
    ignore(reader, standing, _("it is not part of a key"));
}

static gboolean is_pose(const Standing *path) {
  return path->key && path->part == g_quark_from_static_string("bones");
}

static const IbKeyArt *first_posed_key(const Reader *reader) {
  for (guint k = 0; k < reader->art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(reader->art, k);
    for (guint i = 0; i < key->paths->len; i++)
      if (is_pose(standing_of(reader, key->paths->pdata[i])))
        return key;
  }
  return NULL;
}

static IbJoint joint_of(const Standing *path, JsonObject *entry) {
  return (IbJoint){(const IbPath *)path->item, (guint)number(entry, "stroke", 0),
                   (guint)number(entry, "anchor", 0)};
}

static gboolean find_bone(const Reader *reader, JsonObject *entry, IbJoint *bone) {
  const Standing *path = find(reader, entry);
  *bone = joint_of(path, entry);
  const IbCurve *chain = bone->path->curves->pdata[bone->stroke];
  if (!is_pose(path) || path->key != first_posed_key(reader))
    ignore(reader, path, _("it is not the first pose's “bones” path"));
  else if (bone->anchor + 1 == chain->n && !chain->closed)
    ignore(reader, path, _("no bone starts at that anchor"));
  else
    return TRUE;
  return FALSE;
}

static void read_bone(const Reader *reader, JsonObject *entry) {
  IbBoneDepth depth = {.depth = number(entry, "depth", 0)};
  if (find_bone(reader, entry, &depth.bone) && json_object_has_member(entry, "depth"))
    g_array_append_val(reader->art->bone_depths, depth);
}

static void read_weight(const Reader *reader, JsonObject *entry) {
  IbWeightDab dab = {.centre = ib_point(number(entry, "x", 0), number(entry, "y", 0)),
                     .radius = number(entry, "radius", 0),
                     .weight = number(entry, "weight", 0)};
  if (find_bone(reader, entry, &dab.bone))
    g_array_append_val(reader->art->weight_dabs, dab);
}

static void read_pin(const Reader *reader, JsonObject *entry) {
  const Standing *path = find(reader, entry);
  IbJoint joint = joint_of(path, entry);
  if (is_pose(path))
    g_array_append_val(path->key->pins, joint);
  else
    ignore(reader, path, _("it is not a key's “bones” path"));
}

/* In this order, a stroke's style lies over its path's. */
static const struct {
  const char *list;
  void (*read)(const Reader *reader, JsonObject *entry);
} passes[] = {
    {"keys", read_gap},          {"pairs", read_pair},
    {"styles", read_path_style}, {"styles", read_stroke_style},
    {"held", read_held},         {"bones", read_bone},
    {"weights", read_weight},    {"pins", read_pin},
};

gboolean ib_read_document(IbTrackArt *art, const IbClassification *classes, IbWarnings *warnings,
                          GError **error) {
  if (!art->snapshot->document)
    return TRUE;
  g_autoptr(JsonObject) document = ib_document_load(art->snapshot, warnings, error);
  if (!document)
    return FALSE;

  g_autoptr(IbDirectory) directory = ib_directory_new(art->snapshot);
  g_autoptr(GHashTable) standings = g_hash_table_new_full(NULL, NULL, NULL, free_standing);
  Reader reader = {art, directory, standings, warnings, NULL};
  survey(&reader, classes);

  art->wait = number(document, "wait", 0);
  for (gsize pass = 0; pass < G_N_ELEMENTS(passes); pass++) {
    reader.list = passes[pass].list;
    for (guint i = 0; i < ib_entry_count(document, reader.list); i++)
      passes[pass].read(&reader, ib_entry(document, reader.list, i));
  }
  return TRUE;
}
