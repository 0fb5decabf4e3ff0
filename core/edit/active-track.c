/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/active-track.h"

#include <glib/gi18n-lib.h>

#include "core/model/playback.h"
#include "core/names/names.h"
#include "core/read/times.h"

int ib_scene_find_key(const IbScene *scene, int id) {
  for (guint k = 0; k < ib_scene_n_keys(scene); k++)
    if (ib_scene_key(scene, k)->id == id)
      return (int)k;
  return -1;
}

int ib_scene_key_before(const IbScene *scene, double time) {
  guint count = 0;
  while (count < ib_scene_n_keys(scene) &&
         ib_scene_key(scene, count)->time < time + IB_LEAST_GAP / 2.0)
    count++;
  return (int)count - 1;
}

int ib_scene_key_at(const IbScene *scene, double time) {
  int k = ib_scene_key_before(scene, time);
  return k >= 0 && ib_scene_key(scene, k)->time >= time - IB_LEAST_GAP / 2.0 ? k : -1;
}

double ib_scene_fold(const IbScene *scene, double time) {
  IbTrackClock clock = ib_track_clock(scene, scene->active);
  clock.step = 0;
  return ib_scene_is_stated(scene) && clock.lap > 0 && time > clock.last + IB_LEAST_GAP / 2.0
             ? ib_track_time(&clock, time).time
             : time;
}

static void add_names(GHashTable *taken, const GPtrArray *items) {
  for (guint i = 0; i < items->len; i++)
    g_hash_table_add(taken, ib_name_fold(((IbItem *)items->pdata[i])->name));
}

const char *ib_scene_free_name(const IbScene *scene, const char *model) {
  /* Translators: the name of the first key's layer. End it with the number, which is counted
   * up for later keys, and use no colon or brackets. */
  model = model ? model : _("key 1");
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(scene->image);
  add_names(taken, layers);
  add_names(taken, scene->image->paths);
  for (guint t = 0; t < scene->tracks->len; t++) {
    g_autoptr(GPtrArray) keys = ib_track_all_keys(ib_scene_track(scene, t));
    for (guint k = 0; k < keys->len; k++)
      g_hash_table_add(taken, ib_name_fold(((IbKey *)keys->pdata[k])->name));
  }

  g_autofree char *bare = ib_tags_strip(model), *folded = ib_name_fold(model);
  g_autofree char *next = g_hash_table_contains(taken, folded) ? ib_name_next(bare, taken) : NULL;
  return g_intern_string(next ? next : bare);
}

IbKey *ib_scene_add_key(IbScene *scene, const char *name, double time) {
  int before = ib_scene_key_before(scene, time);
  const IbKey *model =
      ib_scene_n_keys(scene) ? ib_scene_key(scene, MAX(before, 0)) : scene->active->rest;
  g_autofree char *first =
      scene->active->name ? g_strconcat(scene->active->name, " ", _("key 1"), NULL) : NULL;
  if (!name)
    name = ib_scene_free_name(scene, model ? model->name : first);
  IbKey *key = ib_key_new(scene->active->is_paths_only ? 0 : ib_new_id(), name, time);
  ib_track_insert_key(scene->active, before + 1, key);
  return key;
}

IbKey *ib_scene_rest_key(const IbScene *scene) {
  if (scene->active->rest)
    return scene->active->rest;
  guint n = ib_scene_n_keys(scene), art = 0;
  while (art < n && !ib_key_has_art(ib_scene_key(scene, art)))
    art++;
  for (guint k = art; k < art + n; k++)
    if (ib_key_bones(ib_scene_key(scene, k % n)))
      return ib_scene_key(scene, k % n);
  return NULL;
}

double ib_scene_rest_time(const IbScene *scene) {
  guint index;
  if (!g_ptr_array_find(scene->active->keys, ib_scene_rest_key(scene), &index))
    index = 0;
  return ib_scene_key(scene, index)->time;
}

/* How long the gap lasts if the key keeps its name. */
static double named_gap(const IbScene *scene, const IbKey *key) {
  double time = ib_key_named_time(scene, key);
  return time < 0 ? ib_scene_default_gap(scene, key) : MAX(time, IB_LEAST_GAP);
}

IbScene *ib_scene_change_settings(const IbScene *scene, const IbSettingsChange *change) {
  IbScene *copy = ib_scene_copy(scene);
  ib_settings_apply(&copy->settings, change);
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *old = ib_scene_track(scene, t);
    IbTrack *track = ib_scene_track(copy, t);
    for (guint k = 0; !old->uses_lead_times && k < old->keys->len; k++) {
      const IbKey *key = ib_track_key(old, k);
      gboolean is_last = k + 1 == old->keys->len;
      double gap = is_last ? old->ending : ib_track_key(old, k + 1)->time - key->time;
      if (fabs(gap - named_gap(scene, key)) < 0.5)
        gap = named_gap(copy, key);
      if (is_last)
        track->ending = gap;
      else
        ib_track_key(track, k + 1)->time = ib_track_key(track, k)->time + gap;
    }
  }
  return copy;
}

double ib_scene_snap(const IbScene *scene, double time) {
  return round(round(time / ib_scene_frame_time(scene)) * ib_scene_frame_time(scene));
}

void ib_scene_set_layer_aside(IbScene *scene, IbKey *key) {
  IbOtherItem old = {key->layer, IB_ROLE_IGNORED, .is_set_aside = TRUE};
  if (key->layer > 0)
    g_array_append_val(scene->others, old);
  key->layer = ib_new_id();
  key->is_retouched = FALSE;
  g_clear_pointer(&key->picture.pixels, ib_pixels_unref);
}
