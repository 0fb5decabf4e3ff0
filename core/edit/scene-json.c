/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/scene-json.h"

#include <glib/gi18n-lib.h>

#include "core/document/text.h"
#include "core/edit/open.h"
#include "core/model/tally.h"
#include "core/read/write-document.h"
#include "core/read/write.h"

#define VERSION_MEMBER "inbetween-animation"
#define VERSION 1

/* The x and y of a node's incoming handle, its anchor and its outgoing handle. */
#define NODE_VALUES 6

static void import_paths(IbKey *key, const IbKey *source) {
  for (guint p = 0; p < source->paths->len; p++) {
    const IbKeyPath *model = ib_key_path(source, p);
    gboolean has_it = model == ib_key_bones(source) && ib_key_bones(key);
    IbKeyPath *path = has_it ? ib_key_bones(key) : ib_key_add_path(key, -1, model->typed_part);
    g_array_unref(path->strokes);
    path->strokes = g_array_ref(model->strokes);
    path->is_held = model->is_held;
  }
}

/* Appends a key of another scene, on a new layer and with new paths. Its strokes keep their ids. */
static IbKey *import_key(IbScene *scene, const IbKey *source, const char *name) {
  IbKey *key = ib_scene_add_key(scene, name, source->time);
  for (int i = 0; i < IB_GAP_MEMBERS; i++)
    key->gap[i] = source->gap[i];
  key->curve = source->curve;
  g_array_append_vals(key->pins, source->pins->data, source->pins->len);
  import_paths(key, source);
  return key;
}

/* Gives the track, which has no rest pose, a copy of another scene's on a new layer. */
static void add_rest(IbScene *scene, const IbKey *source) {
  g_autofree char *name = g_strconcat(ib_scene_free_name(scene, NULL), " (rest)", NULL);
  scene->active->rest = ib_key_new(ib_new_id(), g_intern_string(name), 0);
  import_paths(scene->active->rest, source);
}

/* A rest pose that is on no frame gets the bones of the source's, so that the new poses fit it. It
 * gets the strokes too, unless its art is painted. */
static void import_rest(IbScene *scene, const IbScene *source) {
  IbKey *own = scene->active->rest;
  const IbKey *rest = ib_scene_rest_key(source);
  gboolean has_strokes = source->active->rest && ib_key_has_art(rest);
  if (!own && has_strokes && !scene->active->is_paths_only) {
    add_rest(scene, rest);
  } else if (own && has_strokes && own->layer && !own->picture.pixels) {
    for (guint i = own->paths->len; i-- > 0;)
      if (ib_key_path(own, i) != ib_key_bones(own))
        g_ptr_array_remove_index(own->paths, i);
    import_paths(own, rest);
  } else if (own && rest) {
    g_array_unref(ib_key_bones(own)->strokes);
    ib_key_bones(own)->strokes = g_array_ref(ib_key_bones(rest)->strokes);
  }
}

static void replace_array(GArray *array, const GArray *source) {
  g_array_append_vals(g_array_set_size(array, 0), source->data, source->len);
}

/* Copies the settings and the track's pairs, depths and weights. The text has no pixels, so
 * settings that describe the image's own are kept. */
static void import_settings(IbScene *scene, const IbScene *source) {
  IbSettings own = scene->settings;
  scene->settings = source->settings;
  scene->settings.keys = own.keys;
  scene->settings.draw = own.draw;
  scene->settings.background_color = own.background_color;
  scene->settings.pixel_art = own.pixel_art;
  scene->settings.detect_pixel_art = own.detect_pixel_art;
  scene->active->ending = source->active->ending;
  replace_array(scene->active->pairs, source->active->pairs);
  replace_array(scene->active->depths, source->active->depths);
  replace_array(scene->active->dabs, source->active->dabs);
}

/* Copies the active track to an empty image, with the appearance of any ink converted to styles. */
static IbScene *isolate(IbPreparedScene *prepared) {
  g_autoptr(IbEdit) edit = ib_edit_new(prepared, 0);
  const IbSnapshot *image = prepared->scene->image;
  g_autoptr(IbSnapshot) empty =
      ib_snapshot_new(image->canvas.width, image->canvas.height, image->format);
  IbScene *scene = ib_scene_open(empty, NULL);
  g_ptr_array_set_size(scene->active->keys, 0);
  if (edit->scene->active->rest) {
    ib_edit_ink_to_styles(edit, edit->scene->active->rest);
    add_rest(scene, edit->scene->active->rest);
  }
  for (guint k = 0; k < ib_scene_n_keys(edit->scene); k++) {
    ib_edit_ink_to_styles(edit, ib_scene_key(edit->scene, k));
    import_key(scene, ib_scene_key(edit->scene, k), NULL);
  }
  import_settings(scene, edit->scene);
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
  g_autoptr(IbScene) scene = isolate(prepared);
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
  return ib_document_print(top);
}

/* These give NULL for a member or an element that is missing or of another type. */

static JsonNode *member(JsonNode *object, const char *name, JsonNodeType type) {
  JsonNode *node = object && JSON_NODE_HOLDS_OBJECT(object)
                       ? json_object_get_member(json_node_get_object(object), name)
                       : NULL;
  return node && JSON_NODE_TYPE(node) == type ? node : NULL;
}

static JsonArray *list_in(JsonNode *object, const char *name) {
  JsonNode *node = member(object, name, JSON_NODE_ARRAY);
  return node ? json_node_get_array(node) : NULL;
}

static const char *name_of(JsonNode *object) {
  JsonNode *node = member(object, "name", JSON_NODE_VALUE);
  return node ? json_node_get_string(node) : NULL;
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
  if (!version || !document || !keys || !paths || json_array_get_length(keys) == 0)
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
  for (guint i = 0; i < image->paths->len; i++) {
    const IbPath *path = image->paths->pdata[i];
    if (path->curves->len > 0 && g_hash_table_contains(left_out, GINT_TO_POINTER(path->item.id)))
      return fail_at("paths", i, error);
  }
  return TRUE;
}

static IbScene *read_scene(const IbSnapshot *model, const char *text, gsize size, GError **error) {
  g_autoptr(GError) fault = NULL;
  g_autoptr(JsonObject) object = ib_document_parse(text, size, &fault);
  if (!object) {
    ib_fail(error, IB_ERROR_INPUT,
            _("That text is not an animation. Use Copy Animation or Save Animation to File to get "
              "one. (%s)"),
            fault->message);
    return NULL;
  }
  g_autoptr(JsonNode) top = json_node_init_object(json_node_alloc(), object);
  g_autoptr(IbSnapshot) image =
      ib_snapshot_new(model->canvas.width, model->canvas.height, model->format);
  g_autoptr(IbScene) scene = read_image(image, top, error) ? ib_scene_open(image, error) : NULL;
  return scene && holds_every_path(scene, image, error) ? g_steal_pointer(&scene) : NULL;
}

static gboolean fits_cut_out(const IbScene *source, GError **error) {
  for (guint k = 0; k < ib_scene_n_keys(source); k++)
    if (ib_scene_key(source, k)->paths->len != 1 || !ib_key_bones(ib_scene_key(source, k)))
      return ib_fail(
          error, IB_ERROR_INPUT,
          _("The keys of this image can only pose its layers with bones, and that animation has "
            "more than poses, so nothing was changed. Paste or load it into a new image."));
  return TRUE;
}

/* A group that shows no paint may still have the user's paint in hidden layers. */
static gboolean has_children(const IbScene *scene, const IbKey *key) {
  const IbLayer *layer = ib_snapshot_layer(scene->image, key->layer);
  return layer && layer->children && layer->children->len > 0;
}

gboolean ib_edit_read_json(IbEdit *edit, const char *text, gsize size, GError **error) {
  IbScene *scene = edit->scene;
  g_autoptr(IbScene) source = read_scene(scene->image, text, size, error);
  if (!source || (scene->active->is_paths_only && !fits_cut_out(source, error)))
    return FALSE;
  if (ib_key_has_art(source->active->rest ? source->active->rest : ib_scene_key(source, 0)))
    ib_scene_make_picture_still(scene);
  for (guint k = 0; k < ib_scene_n_keys(scene); k++) {
    IbKey *key = ib_scene_key(scene, k);
    ib_edit_ink_to_styles(edit, key);
    if (key->picture.pixels ? k >= ib_scene_n_keys(source) : has_children(scene, key))
      ib_scene_set_layer_aside(scene, key);
  }
  g_autoptr(IbScene) old = ib_scene_copy(scene);
  g_ptr_array_set_size(scene->active->keys, 0);
  import_rest(scene, source);
  for (guint k = 0; k < ib_scene_n_keys(source); k++) {
    const IbKey *own = k < ib_scene_n_keys(old) ? ib_scene_key(old, k) : NULL;
    gboolean reuses_layer = own && (own->picture.pixels || scene->active->is_paths_only);
    IbKey *key = import_key(scene, ib_scene_key(source, k), reuses_layer ? own->name : NULL);
    if (reuses_layer) {
      key->layer = own->layer;
      key->picture = own->picture;
      ib_pixels_ref(key->picture.pixels);
    }
  }
  import_settings(scene, source);
  edit->time = ib_scene_key(scene, 0)->time;
  return TRUE;
}
