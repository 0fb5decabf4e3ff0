/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/scene.h"

#include <glib/gi18n-lib.h>

#include "core/read/names/names.h"
#include "core/read/parts.h"

/* Milliseconds. */
#define DEFAULT_GAP 1000

static void clear_stroke(gpointer data) {
  IbWorkStroke *stroke = data;
  g_bytes_unref(stroke->curve);
  g_bytes_unref(stroke->pressure);
}

static void free_path(gpointer path) {
  g_array_unref(((IbWorkPath *)path)->strokes);
  g_free(path);
}

static void free_key(gpointer data) {
  IbWorkKey *key = data;
  ib_pixels_unref(key->picture.pixels);
  g_ptr_array_unref(key->paths);
  g_array_unref(key->pins);
  g_free(key);
}

static void clear_work(gpointer data) {
  IbWork *work = data;
  ib_snapshot_unref(work->image);
  g_ptr_array_unref(work->keys);
  g_array_unref(work->extras);
  g_array_unref(work->pairs);
  g_array_unref(work->depths);
  g_array_unref(work->dabs);
  g_bytes_unref(work->leftovers);
}

static GArray *new_strokes(void) {
  GArray *strokes = g_array_new(FALSE, FALSE, sizeof(IbWorkStroke));
  g_array_set_clear_func(strokes, clear_stroke);
  return strokes;
}

static GBytes *share(GBytes *bytes) {
  return bytes ? g_bytes_ref(bytes) : NULL;
}

static gpointer copy_path(gconstpointer source, gpointer data G_GNUC_UNUSED) {
  IbWorkPath *path = g_memdup2(source, sizeof *path);
  path->strokes = g_array_append_vals(new_strokes(), path->strokes->data, path->strokes->len);
  for (guint i = 0; i < path->strokes->len; i++) {
    share(ib_work_stroke(path, i)->curve);
    share(ib_work_stroke(path, i)->pressure);
  }
  return path;
}

static gpointer copy_key(gconstpointer source, gpointer data G_GNUC_UNUSED) {
  IbWorkKey *key = g_memdup2(source, sizeof *key);
  ib_pixels_ref(key->picture.pixels);
  key->paths = g_ptr_array_copy(key->paths, copy_path, NULL);
  key->pins = g_array_copy(key->pins);
  return key;
}

IbWork *ib_work_new(IbSnapshot *image) {
  IbWork *work = g_atomic_rc_box_new(IbWork);
  *work = (IbWork){.image = ib_snapshot_ref(image),
                   .settings = ib_settings_default(),
                   .keys = g_ptr_array_new_with_free_func(free_key),
                   .ending = -1,
                   .extras = g_array_new(FALSE, FALSE, sizeof(IbWorkExtra)),
                   .pairs = g_array_new(FALSE, FALSE, sizeof(IbWorkPair)),
                   .depths = g_array_new(FALSE, FALSE, sizeof(IbWorkNote)),
                   .dabs = g_array_new(FALSE, FALSE, sizeof(IbWorkNote))};
  return work;
}

IbWork *ib_work_copy(const IbWork *work) {
  IbWork *copy = g_atomic_rc_box_dup(sizeof *work, (IbWork *)work);
  ib_snapshot_ref(copy->image);
  share(copy->leftovers);
  copy->keys = g_ptr_array_copy(work->keys, copy_key, NULL);
  copy->extras = g_array_copy(work->extras);
  copy->pairs = g_array_copy(work->pairs);
  copy->depths = g_array_copy(work->depths);
  copy->dabs = g_array_copy(work->dabs);
  return copy;
}

IbWork *ib_work_ref(IbWork *work) {
  return g_atomic_rc_box_acquire(work);
}

void ib_work_unref(IbWork *work) {
  g_atomic_rc_box_release_full(work, clear_work);
}

int ib_work_new_id(void) {
  static int last;
  return g_atomic_int_add(&last, -1) - 1;
}

int ib_work_find_key(const IbWork *work, int id) {
  for (guint k = 0; k < work->keys->len; k++)
    if (ib_work_key(work, k)->id == id)
      return (int)k;
  return -1;
}

int ib_work_key_before(const IbWork *work, double time) {
  guint count = 0;
  while (count < work->keys->len && ib_work_key(work, count)->time < time + IB_LEAST_GAP / 2.0)
    count++;
  return (int)count - 1;
}

int ib_work_key_at(const IbWork *work, double time) {
  int k = ib_work_key_before(work, time);
  return k >= 0 && ib_work_key(work, k)->time >= time - IB_LEAST_GAP / 2.0 ? k : -1;
}

static void add_names(GHashTable *taken, const GPtrArray *items) {
  for (guint i = 0; i < items->len; i++)
    g_hash_table_add(taken, ib_name_fold(((IbItem *)items->pdata[i])->name));
}

/* `model` itself if that is free, else the next name of its series. */
static const char *free_name(const IbWork *work, const char *model) {
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(work->image);
  add_names(taken, layers);
  add_names(taken, work->image->paths);
  for (guint k = 0; k < work->keys->len; k++)
    g_hash_table_add(taken, ib_name_fold(ib_work_key(work, k)->name));
  g_autofree char *bare = ib_tags_strip(model), *folded = ib_name_fold(model);
  g_autofree char *next = g_hash_table_contains(taken, folded) ? ib_name_next(bare, taken) : NULL;
  return g_intern_string(next ? next : bare);
}

IbWorkKey *ib_work_add_key(IbWork *work, const char *name, double time) {
  int before = ib_work_key_before(work, time);
  if (!name)
    /* Translators: the name of the first key's layer. End it with the number, which is counted
     * up for later keys, and use no colon or brackets. */
    name = free_name(work, work->keys->len ? ib_work_key(work, MAX(before, 0))->name : _("key 1"));
  IbWorkKey *key = g_new(IbWorkKey, 1);
  *key = (IbWorkKey){.id = ib_work_new_id(),
                     .layer = work->is_cut_out ? 0 : ib_work_new_id(),
                     .name = g_intern_string(name),
                     .picture = {.opacity = 1},
                     .time = time,
                     .gap = {IB_UNSAID, IB_UNSAID, IB_UNSAID},
                     .paths = g_ptr_array_new_with_free_func(free_path),
                     .pins = g_array_new(FALSE, FALSE, sizeof(IbWorkJoint))};
  g_ptr_array_insert(work->keys, before + 1, key);
  return key;
}

IbWorkPath *ib_work_add_path(IbWorkKey *key, int index, const char *part) {
  g_autofree char *folded = part ? ib_name_fold(part) : NULL;
  IbWorkPath *path = g_new(IbWorkPath, 1);
  *path = (IbWorkPath){.id = ib_work_new_id(),
                       .typed_part = g_intern_string(part),
                       .part = g_quark_from_string(folded),
                       .strokes = new_strokes()};
  g_ptr_array_insert(key->paths, index, path);
  return path;
}

IbWorkStroke *ib_work_add_stroke(IbWorkPath *path, const IbCurve *curve) {
  IbWorkStroke stroke = {.id = ib_work_new_id()};
  ib_work_set_curve(&stroke, curve);
  g_array_append_val(path->strokes, stroke);
  return ib_work_stroke(path, path->strokes->len - 1);
}

void ib_work_set_curve(IbWorkStroke *stroke, const IbCurve *curve) {
  g_autoptr(GBytes) old = stroke->curve;
  stroke->curve = g_bytes_new(curve, sizeof *curve + curve->n * sizeof(IbNode));
}

void ib_work_set_pressure(IbWorkStroke *stroke, const GArray *pressure) {
  g_bytes_unref(stroke->pressure);
  stroke->pressure = pressure ? g_bytes_new(pressure->data, pressure->len * sizeof(float)) : NULL;
}

IbWorkPath *ib_work_find_part(const IbWorkKey *key, GQuark part) {
  for (guint i = 0; i < key->paths->len; i++)
    if (ib_work_path(key, i)->part == part)
      return ib_work_path(key, i);
  return NULL;
}

IbWorkPath *ib_work_bones(const IbWorkKey *key) {
  return ib_work_find_part(key, g_quark_from_static_string("bones"));
}

gboolean ib_work_path_is_art(const IbWorkPath *path) {
  return !ib_part_is_reserved(g_quark_to_string(path->part));
}

gboolean ib_work_key_has_art(const IbWorkKey *key) {
  for (guint i = 0; i < key->paths->len; i++)
    if (ib_work_path_is_art(ib_work_path(key, i)))
      return TRUE;
  return key->picture.pixels != NULL;
}

void ib_work_make_picture_still(IbWork *work) {
  IbWorkKey *key = ib_work_key(work, 0);
  if (work->keys->len > 1 || key->paths->len > 0 || !key->picture.pixels || key->layer < 0)
    return;
  IbWorkExtra still = {.id = key->layer, .role = IB_ROLE_STILL};
  g_array_append_val(work->extras, still);
  g_ptr_array_set_size(work->keys, 0);
}

int ib_work_rest_key(const IbWork *work) {
  guint n = work->keys->len, art = 0;
  while (art < n && !ib_work_key_has_art(ib_work_key(work, art)))
    art++;
  for (guint k = art; k < art + n; k++)
    if (ib_work_bones(ib_work_key(work, k % n)))
      return (int)(k % n);
  return -1;
}

int ib_work_gap(const IbWork *work, const IbWorkKey *key, IbGapMember member) {
  int settings[] = {(int)work->settings.easing, work->settings.inbetweens, work->settings.turns};
  return key->gap[member] == IB_UNSAID ? settings[member] : key->gap[member];
}

double ib_work_frame_time(const IbWork *work) {
  return MAX(1000 / work->settings.frame_rate, IB_LEAST_GAP);
}

double ib_work_default_gap(const IbWork *work, const IbWorkKey *key) {
  int inbetweens = ib_work_gap(work, key, IB_GAP_INBETWEENS);
  return inbetweens < 0 ? DEFAULT_GAP : (inbetweens + 1) * ib_work_frame_time(work);
}

/* How long the gap lasts if the key keeps its name. */
static double named_gap(const IbWork *work, const IbWorkKey *key) {
  IbTags tags = ib_tags_parse(key->name);
  double time = ib_tags_time(&tags, work->settings.frame_rate);
  return time < 0 ? ib_work_default_gap(work, key) : MAX(time, IB_LEAST_GAP);
}

IbWork *ib_work_change_settings(const IbWork *work, const IbSettingsChange *change) {
  IbWork *copy = ib_work_copy(work);
  ib_settings_apply(&copy->settings, change);
  for (guint k = 0; k < work->keys->len; k++) {
    const IbWorkKey *key = ib_work_key(work, k);
    gboolean is_last = key == ib_work_last_key(work);
    double gap = is_last ? work->ending : ib_work_key(work, k + 1)->time - key->time;
    if (fabs(gap - named_gap(work, key)) < 0.5)
      gap = named_gap(copy, key);
    if (is_last)
      copy->ending = gap;
    else
      ib_work_key(copy, k + 1)->time = ib_work_key(copy, k)->time + gap;
  }
  return copy;
}

double ib_work_snap(const IbWork *work, double time) {
  return round(round(time / ib_work_frame_time(work)) * ib_work_frame_time(work));
}

void ib_work_set_layer_aside(IbWork *work, IbWorkKey *key) {
  IbWorkExtra old = {key->layer, IB_ROLE_IGNORED, .is_set_aside = TRUE};
  if (key->layer > 0)
    g_array_append_val(work->extras, old);
  key->layer = ib_work_new_id();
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
