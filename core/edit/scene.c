/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/scene.h"

#include <glib/gi18n-lib.h>

#include "core/read/names/names.h"
#include "core/read/parts.h"

/* Milliseconds. */
#define DEFAULT_GAP 1000

static void clear_stroke(gpointer data) {
  IbKeyStroke *stroke = data;
  g_bytes_unref(stroke->curve);
  g_bytes_unref(stroke->pressure);
}

static void free_path(gpointer path) {
  g_array_unref(((IbKeyPath *)path)->strokes);
  g_free(path);
}

static void free_key(gpointer data) {
  IbKey *key = data;
  ib_pixels_unref(key->picture.pixels);
  g_ptr_array_unref(key->paths);
  g_array_unref(key->pins);
  g_free(key);
}

static void clear_scene(gpointer data) {
  IbScene *scene = data;
  ib_snapshot_unref(scene->image);
  g_ptr_array_unref(scene->keys);
  g_array_unref(scene->extras);
  g_array_unref(scene->pairs);
  g_array_unref(scene->depths);
  g_array_unref(scene->dabs);
  g_bytes_unref(scene->leftovers);
}

static GArray *new_strokes(void) {
  GArray *strokes = g_array_new(FALSE, FALSE, sizeof(IbKeyStroke));
  g_array_set_clear_func(strokes, clear_stroke);
  return strokes;
}

static GBytes *share(GBytes *bytes) {
  return bytes ? g_bytes_ref(bytes) : NULL;
}

static gpointer copy_path(gconstpointer source, gpointer data G_GNUC_UNUSED) {
  IbKeyPath *path = g_memdup2(source, sizeof *path);
  path->strokes = g_array_append_vals(new_strokes(), path->strokes->data, path->strokes->len);
  for (guint i = 0; i < path->strokes->len; i++) {
    share(ib_path_stroke(path, i)->curve);
    share(ib_path_stroke(path, i)->pressure);
  }
  return path;
}

static gpointer copy_key(gconstpointer source, gpointer data G_GNUC_UNUSED) {
  IbKey *key = g_memdup2(source, sizeof *key);
  ib_pixels_ref(key->picture.pixels);
  key->paths = g_ptr_array_copy(key->paths, copy_path, NULL);
  key->pins = g_array_copy(key->pins);
  return key;
}

IbScene *ib_scene_new(IbSnapshot *image) {
  IbScene *scene = g_atomic_rc_box_new(IbScene);
  *scene = (IbScene){.image = ib_snapshot_ref(image),
                     .settings = ib_settings_default(),
                     .keys = g_ptr_array_new_with_free_func(free_key),
                     .ending = -1,
                     .extras = g_array_new(FALSE, FALSE, sizeof(IbOtherItem)),
                     .pairs = g_array_new(FALSE, FALSE, sizeof(IbStrokePair)),
                     .depths = g_array_new(FALSE, FALSE, sizeof(IbBoneValue)),
                     .dabs = g_array_new(FALSE, FALSE, sizeof(IbBoneValue))};
  return scene;
}

IbScene *ib_scene_copy(const IbScene *scene) {
  IbScene *copy = g_atomic_rc_box_dup(sizeof *scene, (IbScene *)scene);
  ib_snapshot_ref(copy->image);
  share(copy->leftovers);
  copy->keys = g_ptr_array_copy(scene->keys, copy_key, NULL);
  copy->extras = g_array_copy(scene->extras);
  copy->pairs = g_array_copy(scene->pairs);
  copy->depths = g_array_copy(scene->depths);
  copy->dabs = g_array_copy(scene->dabs);
  return copy;
}

IbScene *ib_scene_ref(IbScene *scene) {
  return g_atomic_rc_box_acquire(scene);
}

void ib_scene_unref(IbScene *scene) {
  g_atomic_rc_box_release_full(scene, clear_scene);
}

int ib_new_id(void) {
  static int last;
  return g_atomic_int_add(&last, -1) - 1;
}

int ib_scene_find_key(const IbScene *scene, int id) {
  for (guint k = 0; k < scene->keys->len; k++)
    if (ib_scene_key(scene, k)->id == id)
      return (int)k;
  return -1;
}

int ib_scene_key_before(const IbScene *scene, double time) {
  guint count = 0;
  while (count < scene->keys->len && ib_scene_key(scene, count)->time < time + IB_LEAST_GAP / 2.0)
    count++;
  return (int)count - 1;
}

int ib_scene_key_at(const IbScene *scene, double time) {
  int k = ib_scene_key_before(scene, time);
  return k >= 0 && ib_scene_key(scene, k)->time >= time - IB_LEAST_GAP / 2.0 ? k : -1;
}

static void add_names(GHashTable *taken, const GPtrArray *items) {
  for (guint i = 0; i < items->len; i++)
    g_hash_table_add(taken, ib_name_fold(((IbItem *)items->pdata[i])->name));
}

/* `model` itself if that is free, else the next name of its series. */
static const char *free_name(const IbScene *scene, const char *model) {
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(scene->image);
  add_names(taken, layers);
  add_names(taken, scene->image->paths);
  for (guint k = 0; k < scene->keys->len; k++)
    g_hash_table_add(taken, ib_name_fold(ib_scene_key(scene, k)->name));
  g_autofree char *bare = ib_tags_strip(model), *folded = ib_name_fold(model);
  g_autofree char *next = g_hash_table_contains(taken, folded) ? ib_name_next(bare, taken) : NULL;
  return g_intern_string(next ? next : bare);
}

IbKey *ib_scene_add_key(IbScene *scene, const char *name, double time) {
  int before = ib_scene_key_before(scene, time);
  if (!name)
    /* Translators: the name of the first key's layer. End it with the number, which is counted
     * up for later keys, and use no colon or brackets. */
    name =
        free_name(scene, scene->keys->len ? ib_scene_key(scene, MAX(before, 0))->name : _("key 1"));
  IbKey *key = g_new(IbKey, 1);
  *key = (IbKey){.id = ib_new_id(),
                 .layer = scene->is_cut_out ? 0 : ib_new_id(),
                 .name = g_intern_string(name),
                 .picture = {.opacity = 1},
                 .time = time,
                 .gap = {IB_UNSAID, IB_UNSAID, IB_UNSAID},
                 .paths = g_ptr_array_new_with_free_func(free_path),
                 .pins = g_array_new(FALSE, FALSE, sizeof(IbJointIndex))};
  g_ptr_array_insert(scene->keys, before + 1, key);
  return key;
}

IbKeyPath *ib_key_add_path(IbKey *key, int index, const char *part) {
  g_autofree char *folded = part ? ib_name_fold(part) : NULL;
  IbKeyPath *path = g_new(IbKeyPath, 1);
  *path = (IbKeyPath){.id = ib_new_id(),
                      .typed_part = g_intern_string(part),
                      .part = g_quark_from_string(folded),
                      .strokes = new_strokes()};
  g_ptr_array_insert(key->paths, index, path);
  return path;
}

IbKeyStroke *ib_path_add_stroke(IbKeyPath *path, const IbCurve *curve) {
  IbKeyStroke stroke = {.id = ib_new_id()};
  ib_stroke_set_curve(&stroke, curve);
  g_array_append_val(path->strokes, stroke);
  return ib_path_stroke(path, path->strokes->len - 1);
}

void ib_stroke_set_curve(IbKeyStroke *stroke, const IbCurve *curve) {
  g_autoptr(GBytes) old = stroke->curve;
  stroke->curve = g_bytes_new(curve, sizeof *curve + curve->n * sizeof(IbNode));
}

void ib_stroke_set_pressure(IbKeyStroke *stroke, const GArray *pressure) {
  g_bytes_unref(stroke->pressure);
  stroke->pressure = pressure ? g_bytes_new(pressure->data, pressure->len * sizeof(float)) : NULL;
}

IbKeyPath *ib_key_find_part(const IbKey *key, GQuark part) {
  for (guint i = 0; i < key->paths->len; i++)
    if (ib_key_path(key, i)->part == part)
      return ib_key_path(key, i);
  return NULL;
}

IbKeyPath *ib_key_bones(const IbKey *key) {
  return ib_key_find_part(key, g_quark_from_static_string("bones"));
}

gboolean ib_path_is_art(const IbKeyPath *path) {
  return !ib_part_is_reserved(g_quark_to_string(path->part));
}

gboolean ib_key_has_art(const IbKey *key) {
  for (guint i = 0; i < key->paths->len; i++)
    if (ib_path_is_art(ib_key_path(key, i)))
      return TRUE;
  return key->picture.pixels != NULL;
}

void ib_scene_make_picture_still(IbScene *scene) {
  IbKey *key = ib_scene_key(scene, 0);
  if (scene->keys->len > 1 || key->paths->len > 0 || !key->picture.pixels || key->layer < 0)
    return;
  IbOtherItem still = {.id = key->layer, .role = IB_ROLE_STILL};
  g_array_append_val(scene->extras, still);
  g_ptr_array_set_size(scene->keys, 0);
}

int ib_scene_rest_key(const IbScene *scene) {
  guint n = scene->keys->len, art = 0;
  while (art < n && !ib_key_has_art(ib_scene_key(scene, art)))
    art++;
  for (guint k = art; k < art + n; k++)
    if (ib_key_bones(ib_scene_key(scene, k % n)))
      return (int)(k % n);
  return -1;
}

int ib_scene_gap(const IbScene *scene, const IbKey *key, IbGapMember member) {
  int settings[] = {(int)scene->settings.easing, scene->settings.inbetweens, scene->settings.turns};
  return key->gap[member] == IB_UNSAID ? settings[member] : key->gap[member];
}

double ib_scene_frame_time(const IbScene *scene) {
  return MAX(1000 / scene->settings.frame_rate, IB_LEAST_GAP);
}

double ib_scene_default_gap(const IbScene *scene, const IbKey *key) {
  int inbetweens = ib_scene_gap(scene, key, IB_GAP_INBETWEENS);
  return inbetweens < 0 ? DEFAULT_GAP : (inbetweens + 1) * ib_scene_frame_time(scene);
}

/* How long the gap lasts if the key keeps its name. */
static double named_gap(const IbScene *scene, const IbKey *key) {
  IbTags tags = ib_tags_parse(key->name);
  double time = ib_tags_time(&tags, scene->settings.frame_rate);
  return time < 0 ? ib_scene_default_gap(scene, key) : MAX(time, IB_LEAST_GAP);
}

IbScene *ib_scene_change_settings(const IbScene *scene, const IbSettingsChange *change) {
  IbScene *copy = ib_scene_copy(scene);
  ib_settings_apply(&copy->settings, change);
  for (guint k = 0; k < scene->keys->len; k++) {
    const IbKey *key = ib_scene_key(scene, k);
    gboolean is_last = key == ib_scene_last_key(scene);
    double gap = is_last ? scene->ending : ib_scene_key(scene, k + 1)->time - key->time;
    if (fabs(gap - named_gap(scene, key)) < 0.5)
      gap = named_gap(copy, key);
    if (is_last)
      copy->ending = gap;
    else
      ib_scene_key(copy, k + 1)->time = ib_scene_key(copy, k)->time + gap;
  }
  return copy;
}

double ib_scene_snap(const IbScene *scene, double time) {
  return round(round(time / ib_scene_frame_time(scene)) * ib_scene_frame_time(scene));
}

void ib_scene_set_layer_aside(IbScene *scene, IbKey *key) {
  IbOtherItem old = {key->layer, IB_ROLE_IGNORED, .is_set_aside = TRUE};
  if (key->layer > 0)
    g_array_append_val(scene->extras, old);
  key->layer = ib_new_id();
  g_clear_pointer(&key->picture.pixels, ib_pixels_unref);
}

GArray *ib_ids_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(int));
}

static int find_id(const GArray *ids, int id) {
  for (guint i = 0; i < ids->len; i++)
    if (g_array_index(ids, int, i) == id)
      return (int)i;
  return -1;
}

gboolean ib_ids_have(const GArray *ids, int id) {
  return find_id(ids, id) >= 0;
}

void ib_ids_add(GArray *ids, int id) {
  if (!ib_ids_have(ids, id))
    g_array_append_val(ids, id);
}

void ib_ids_toggle(GArray *ids, int id) {
  if (ib_ids_have(ids, id))
    g_array_remove_index(ids, find_id(ids, id));
  else
    g_array_append_val(ids, id);
}
