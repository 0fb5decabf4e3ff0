/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/scene-json.h"

#include <glib/gi18n-lib.h>

#include "core/document/text.h"
#include "core/edit/camera.h"
#include "core/edit/open.h"
#include "core/edit/pieces-json.h"
#include "core/edit/stack-json.h"
#include "core/edit/track-import.h"
#include "core/edit/tracks.h"
#include "core/model/tally.h"
#include "core/read/write-document.h"
#include "core/read/write.h"

#define VERSION_MEMBER "inbetween-animation"
#define VERSION 1

/* The x and y of a node's incoming handle, its anchor and its outgoing handle. */
#define NODE_VALUES 6

/* Whether the text lists the scene's tracks. Otherwise it has just the active one's keys. */
static gboolean needs_tracks(const IbScene *scene) {
  guint moving = 0;
  for (guint t = 0; t < scene->tracks->len; t++)
    moving += ib_scene_track(scene, t)->kind != IB_TRACK_STILL;
  return moving > 1 || ib_scene_is_stated(scene);
}

/* Adds the edit's active track to `scene`, with the appearance of any ink converted to styles. */
static void isolate_track(IbEdit *edit, IbScene *scene) {
  const IbTrack *track = edit->scene->active;
  g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
  for (guint k = 0; k < keys->len; k++)
    ib_edit_ink_to_styles(edit, keys->pdata[k]);
  scene->active = ib_track_new(track->kind == IB_TRACK_CAMERA ? IB_TRACK_CAMERA : IB_TRACK_ART, 0);
  scene->active->name = track->name;
  scene->active->is_edited = TRUE;
  scene->active->is_paths_only = track->kind == IB_TRACK_CAMERA;
  g_ptr_array_add(scene->tracks, scene->active);
  if (scene->active->is_paths_only) {
    for (guint k = 0; k < track->keys->len; k++)
      ib_scene_copy_key(scene, ib_track_key(track, k), ib_scene_free_name(scene, "camera"));
    scene->active->ending = track->ending;
  } else {
    ib_scene_copy_keys(scene, edit->scene);
  }
}

/* Copies the tracks that move to an empty image, and adds an entry for each to `art`. The edit's
 * tracks get the names that they have there. */
static IbScene *isolate(IbEdit *edit, JsonArray *art) {
  const IbSnapshot *image = edit->scene->image;
  g_autoptr(IbSnapshot) empty =
      ib_snapshot_new(image->canvas.width, image->canvas.height, image->format);
  IbScene *scene = ib_scene_open(empty, NULL);
  g_ptr_array_set_size(scene->tracks, 0);
  ib_scene_copy_settings(scene, edit->scene);
  scene->duration = edit->scene->duration;

  g_autoptr(GArray) tracks = ib_ids_new();
  for (guint t = 0; t < edit->scene->tracks->len; t++)
    if (ib_scene_track(edit->scene, t)->kind != IB_TRACK_STILL)
      ib_ids_add(tracks, ib_scene_track(edit->scene, t)->id);
  if (tracks->len == 0)
    ib_ids_add(tracks, edit->scene->active->id);
  ib_edit_select_track(edit, g_array_index(tracks, int, tracks->len - 1));
  if (needs_tracks(edit->scene))
    ib_scene_state_tracks(edit->scene);

  g_autoptr(GHashTable) map = g_hash_table_new(NULL, NULL);
  for (guint t = 0; t < tracks->len; t++) {
    ib_edit_select_track(edit, g_array_index(tracks, int, t));
    JsonObject *entry = ib_art_to_json(edit->scene);
    if (entry && edit->scene->active->name)
      json_object_set_string_member(entry, "track", edit->scene->active->name);
    if (entry)
      json_array_add_object_element(art, entry);
    isolate_track(edit, scene);
    g_hash_table_insert(map, GINT_TO_POINTER(edit->scene->active->id),
                        GINT_TO_POINTER(scene->active->id));
  }
  for (guint t = 0; t < tracks->len; t++) {
    edit->scene->active = ib_scene_find_track(edit->scene, g_array_index(tracks, int, t));
    scene->active = ib_scene_track(scene, t);
    ib_scene_copy_placement(scene, edit->scene, map);
  }
  return scene;
}

static JsonObject *add_named(JsonArray *list, const char *name) {
  JsonObject *object = json_object_new();
  json_object_set_string_member(object, "name", name);
  json_array_add_object_element(list, object);
  return object;
}

static JsonArray *add_list(JsonObject *object, const char *name) {
  JsonArray *list = json_array_new();
  json_object_set_array_member(object, name, list);
  return list;
}

static JsonObject *write_curve(const IbCurve *curve) {
  JsonObject *stroke = json_object_new();
  json_object_set_boolean_member(stroke, "closed", curve->closed);
  JsonArray *points = add_list(stroke, "points");
  for (const IbNode *node = curve->nodes; node < curve->nodes + curve->n; node++) {
    double values[] = {node->in.x,     node->in.y,  node->anchor.x,
                       node->anchor.y, node->out.x, node->out.y};
    for (int i = 0; i < NODE_VALUES; i++)
      json_array_add_double_element(points, round(values[i] * 1000) / 1000);
  }
  return stroke;
}

char *ib_scene_to_json(IbPreparedScene *prepared) {
  g_autoptr(JsonArray) art = json_array_new();
  g_autoptr(IbEdit) edit = ib_edit_new(prepared, 0);
  g_autoptr(IbScene) scene = isolate(edit, art);
  g_autoptr(IbSnapshot) items = ib_write_scene(scene, NULL, NULL);
  g_autoptr(JsonObject) top = json_object_new();
  json_object_set_int_member(top, VERSION_MEMBER, VERSION);
  JsonArray *keys = add_list(top, "keys"), *paths = add_list(top, "paths");
  for (guint i = 0; i < items->layers->len; i++)
    add_named(keys, ((IbItem *)items->layers->pdata[i])->name);
  for (guint i = 0; i < items->paths->len; i++) {
    const IbPath *path = items->paths->pdata[i];
    JsonArray *strokes = add_list(add_named(paths, path->item.name), "strokes");
    for (guint s = 0; s < path->curves->len; s++)
      json_array_add_object_element(strokes, write_curve(path->curves->pdata[s]));
  }
  json_object_set_object_member(top, "document", ib_write_document(scene, items));
  if (json_array_get_length(art) > 0)
    json_object_set_array_member(top, "art", json_array_ref(art));
  ib_stack_to_json(edit->scene, top);
  return ib_document_print(top);
}

/* These give NULL for a member or an element that is missing or of another type. */

static JsonNode *member(JsonNode *object, const char *name, JsonNodeType type) {
  JsonNode *node = ib_json_member(object, name);
  return node && JSON_NODE_TYPE(node) == type ? node : NULL;
}

static JsonArray *list_in(JsonNode *object, const char *name) {
  JsonNode *node = member(object, name, JSON_NODE_ARRAY);
  return node ? json_node_get_array(node) : NULL;
}

static const char *name_of(JsonNode *object) {
  return ib_json_text(ib_json_member(object, "name"));
}

static IbCurve *read_curve(JsonNode *stroke) {
  JsonArray *points = list_in(stroke, "points");
  JsonNode *closed = member(stroke, "closed", JSON_NODE_VALUE);
  guint n = points ? json_array_get_length(points) : 0;
  if (n == 0 || n % NODE_VALUES != 0)
    return NULL;
  g_autofree float *values = g_new(float, n);
  for (guint i = 0; i < n; i++) {
    JsonNode *number = json_array_get_element(points, i);
    GType type = json_node_get_value_type(number);
    if (type != G_TYPE_DOUBLE && type != G_TYPE_INT64)
      return NULL;
    values[i] = (float)json_node_get_double(number);
  }
  return ib_curve_new((IbNode *)values, n / NODE_VALUES, closed && json_node_get_boolean(closed));
}

static gboolean fail_at(const char *list, guint index, GError **error) {
  return ib_fail(error, IB_ERROR_INPUT,
                 _("The animation cannot be loaded, as its text is damaged at the entry “%s[%u]”. "
                   "Copy or save it again from the image that it came from."),
                 list, index);
}

static gboolean read_path(IbSnapshot *image, JsonArray *paths, guint index, GError **error) {
  JsonNode *entry = json_array_get_element(paths, index);
  JsonArray *strokes = list_in(entry, "strokes");
  if (!name_of(entry) || !strokes)
    return fail_at("paths", index, error);
  IbPath *path = ib_snapshot_add_path(image, -ib_new_id(), name_of(entry));
  for (guint i = 0; i < json_array_get_length(strokes); i++) {
    IbCurve *curve = read_curve(json_array_get_element(strokes, i));
    if (!curve)
      return fail_at("paths", index, error);
    g_ptr_array_add(path->curves, curve);
  }
  return ib_check_path(path, error);
}

static gboolean read_image(IbSnapshot *image, JsonNode *top, GError **error) {
  JsonNode *version = member(top, VERSION_MEMBER, JSON_NODE_VALUE),
           *document = member(top, "document", JSON_NODE_OBJECT);
  JsonArray *keys = list_in(top, "keys"), *paths = list_in(top, "paths");
  if (version && json_node_get_int(version) > VERSION)
    return ib_fail(error, IB_ERROR_INPUT,
                   _("That animation is from a newer release of Inbetween. Install that release "
                     "to use it."));
  if (!version || !document || !keys || !paths ||
      json_array_get_length(keys) + json_array_get_length(paths) == 0)
    return ib_fail(error, IB_ERROR_INPUT,
                   _("That text is not an animation. Use Copy Animation or Save Animation to File "
                     "to get one."));
  for (guint i = 0; i < json_array_get_length(keys); i++) {
    const char *name = name_of(json_array_get_element(keys, i));
    if (!name)
      return fail_at("keys", i, error);
    ib_snapshot_add_layer(image, NULL, -ib_new_id(), name);
  }
  for (guint i = 0; i < json_array_get_length(paths); i++)
    if (!read_path(image, paths, i, error))
      return FALSE;
  g_autofree char *text = ib_document_print(json_node_get_object(document));
  return ib_snapshot_store_document(image, text, error);
}

/* Fails on a path whose name ties it to no key, which would otherwise be lost silently. */
static gboolean holds_every_path(const IbScene *scene, const IbSnapshot *image, GError **error) {
  g_autoptr(GHashTable) left_out = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < scene->others->len; i++)
    g_hash_table_add(left_out, GINT_TO_POINTER(g_array_index(scene->others, IbOtherItem, i).id));
  for (guint t = 0; t < scene->tracks->len; t++)
    for (guint i = 0; i < ib_scene_track(scene, t)->transforms->len; i++)
      g_hash_table_remove(left_out,
                          GINT_TO_POINTER(ib_track_transform(ib_scene_track(scene, t), i)->route));
  for (guint i = 0; i < image->paths->len; i++) {
    const IbPath *path = image->paths->pdata[i];
    if (path->curves->len > 0 && g_hash_table_contains(left_out, GINT_TO_POINTER(path->item.id)))
      return fail_at("paths", i, error);
  }
  return TRUE;
}

static JsonNode *parse(const char *text, gsize size, GError **error) {
  g_autoptr(GError) fault = NULL;
  g_autoptr(JsonObject) object = ib_document_parse(text, size, &fault);
  if (!object)
    ib_fail(error, IB_ERROR_INPUT,
            _("That text is not an animation. Use Copy Animation or Save Animation to File to get "
              "one. (%s)"),
            fault->message);
  return object ? json_node_init_object(json_node_alloc(), object) : NULL;
}

static IbScene *read_scene(const IbSnapshot *model, JsonNode *top, GError **error) {
  g_autoptr(IbSnapshot) image =
      ib_snapshot_new(model->canvas.width, model->canvas.height, model->format);
  g_autoptr(IbScene) scene = read_image(image, top, error) ? ib_scene_open(image, error) : NULL;
  return scene && holds_every_path(scene, image, error) ? g_steal_pointer(&scene) : NULL;
}

/* The entry of "art" for the track of that name, which may be NULL; or NULL. */
static JsonNode *find_art(JsonNode *top, const char *track) {
  JsonNode *art = ib_json_member(top, "art");
  for (guint i = 0; i < ib_json_length(art); i++)
    if (g_strcmp0(ib_json_text(ib_json_member(ib_json_element(art, i), "track")), track) == 0)
      return ib_json_element(art, i);
  return NULL;
}

/* Makes active the track that is to take the source's active one. It is that with its layers or its
 * name, or else a new one for strokes. The only track of a text may also pose the track that was
 * active. Returns FALSE if there is none. */
static gboolean choose_target(IbScene *scene, const IbScene *source, JsonNode *art) {
  const IbTrack *model = source->active;
  if (model->kind == IB_TRACK_CAMERA) {
    ib_scene_use_camera(scene);
    return TRUE;
  }
  if (source->tracks->len == 1 && !model->name && !ib_track_is_picture(scene->active) &&
      scene->active->kind == IB_TRACK_ART)
    return TRUE;
  if (ib_scene_select_art(scene, art))
    return TRUE;
  const IbTrack *same = model->name ? ib_scene_find_label(scene, model->name) : NULL;
  if (same && same->kind != IB_TRACK_CAMERA) {
    ib_scene_select_track(scene, same->id);
    return TRUE;
  }
  if (source->tracks->len == 1 && scene->active->kind != IB_TRACK_CAMERA)
    return TRUE;
  g_autoptr(GPtrArray) keys = ib_track_all_keys(model);
  for (guint k = 0; k < keys->len; k++)
    if (ib_key_has_art(keys->pdata[k])) {
      ib_scene_add_track(scene);
      ib_scene_add_key(scene, NULL, 0);
      return TRUE;
    }
  return FALSE;
}

/* Makes the edit's prepared scene that of its active track, if that had a plan. */
static void follow_selection(IbEdit *edit) {
  int id = edit->scene->active->id;
  if (id == edit->prepared->scene->active->id || !ib_scene_find_track(edit->prepared->scene, id))
    return;
  g_autoptr(IbPreparedScene) earlier = edit->prepared;
  edit->prepared = ib_prepared_select(earlier, id);
}

static gboolean import_tracks(IbEdit *edit, IbScene *source, JsonNode *top, GHashTable *map,
                              GError **error) {
  IbScene *scene = edit->scene;
  g_autoptr(GArray) taken = ib_ids_new();
  for (guint t = 0; t < source->tracks->len; t++) {
    ib_scene_select_track(source, ib_scene_track(source, t)->id);
    const char *name = source->active->name;
    JsonNode *art = find_art(top, name);
    if (!choose_target(scene, source, art) || ib_ids_have(taken, scene->active->id))
      continue;
    follow_selection(edit);
    ib_scene_match_paint(scene, source, art);
    if (!ib_edit_import_keys(edit, source, error))
      return FALSE;
    ib_scene_read_art(scene, art);
    if (name || ib_track_is_stated(source->active))
      ib_scene_state_tracks(scene);
    if (name)
      ib_scene_rename_track(scene, name, NULL);
    ib_ids_add(taken, scene->active->id);
    g_hash_table_insert(map, GINT_TO_POINTER(source->active->id),
                        GINT_TO_POINTER(scene->active->id));
  }
  return taken->len > 0 || ib_fail(error, IB_ERROR_INPUT,
                                   _("That animation moves layers that this image does not have. "
                                     "Paste or load it into the image that it came from."));
}

static void import_placements(IbScene *scene, IbScene *source, GHashTable *map) {
  IbTrack *active = scene->active;
  for (guint t = 0; t < source->tracks->len; t++) {
    source->active = ib_scene_track(source, t);
    scene->active = ib_scene_find_track(
        scene, GPOINTER_TO_INT(g_hash_table_lookup(map, GINT_TO_POINTER(source->active->id))));
    if (scene->active && ib_track_is_stated(source->active))
      ib_scene_copy_placement(scene, source, map);
  }
  scene->active = active;
  if (ib_scene_is_stated(source))
    scene->duration = source->duration;
}

gboolean ib_edit_read_json(IbEdit *edit, const char *text, gsize size, GError **error) {
  g_autoptr(JsonNode) top = parse(text, size, error);
  g_autoptr(IbScene) source = top ? read_scene(edit->scene->image, top, error) : NULL;
  if (!source)
    return FALSE;
  g_autoptr(IbEdit) trial = ib_edit_new(edit->prepared, edit->playhead);
  g_autoptr(GHashTable) map = g_hash_table_new(NULL, NULL);
  ib_scene_read_regrouping(trial->scene, top);
  if (!import_tracks(trial, source, top, map, error))
    return FALSE;
  import_placements(trial->scene, source, map);
  ib_scene_copy_settings(trial->scene, source);
  ib_scene_read_stack(trial->scene, top);
  ib_scene_unref(edit->scene);
  edit->scene = ib_scene_ref(trial->scene);
  edit->time = edit->playhead = ib_scene_key(edit->scene, 0)->time;
  return TRUE;
}
