/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/scene.h"

static void clear_scene(gpointer data) {
  IbScene *scene = data;
  ib_snapshot_unref(scene->image);
  g_ptr_array_unref(scene->tracks);
  g_array_unref(scene->retouched);
  g_array_unref(scene->others);
  g_array_unref(scene->deleted);
  g_hash_table_unref(scene->routes);
  g_bytes_unref(scene->leftovers);
  g_ptr_array_unref(scene->warnings);
}

static GHashTable *new_routes(void) {
  return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
}

static void copy_route(gpointer id, gpointer curve, gpointer routes) {
  g_hash_table_insert(routes, id, g_bytes_ref(curve));
}

IbScene *ib_scene_new(IbSnapshot *image, const IbSettings *settings) {
  IbScene *scene = g_atomic_rc_box_new(IbScene);
  *scene = (IbScene){.image = ib_snapshot_ref(image),
                     .settings = *settings,
                     .tracks = g_ptr_array_new_with_free_func((GDestroyNotify)ib_track_free),
                     .retouched = g_array_new(FALSE, FALSE, sizeof(IbRetouchedFrame)),
                     .others = g_array_new(FALSE, FALSE, sizeof(IbOtherItem)),
                     .deleted = g_array_new(FALSE, FALSE, sizeof(int)),
                     .routes = new_routes(),
                     .warnings = ib_warnings_new()};
  return scene;
}

static gpointer copy_track(gconstpointer track, gpointer data G_GNUC_UNUSED) {
  return ib_track_copy(track);
}

IbScene *ib_scene_copy(const IbScene *scene) {
  IbScene *copy = g_atomic_rc_box_dup(sizeof *scene, (IbScene *)scene);
  ib_snapshot_ref(copy->image);
  g_ptr_array_ref(copy->warnings);
  copy->leftovers = scene->leftovers ? g_bytes_ref(scene->leftovers) : NULL;
  g_array_ref(copy->retouched);
  copy->others = g_array_copy(scene->others);
  copy->deleted = g_array_copy(scene->deleted);
  copy->routes = new_routes();
  g_hash_table_foreach(scene->routes, copy_route, copy->routes);
  copy->tracks = g_ptr_array_copy(scene->tracks, copy_track, NULL);
  guint active;
  if (g_ptr_array_find(scene->tracks, scene->active, &active))
    copy->active = ib_scene_track(copy, active);
  return copy;
}

IbScene *ib_scene_ref(IbScene *scene) {
  return g_atomic_rc_box_acquire(scene);
}

void ib_scene_unref(IbScene *scene) {
  g_atomic_rc_box_release_full(scene, clear_scene);
}

guint ib_scene_track_index(const IbScene *scene, int id) {
  guint t = 0;
  while (ib_scene_track(scene, t)->id != id)
    t++;
  return t;
}

IbTrack *ib_scene_find_track(const IbScene *scene, int id) {
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_scene_track(scene, t)->id == id)
      return ib_scene_track(scene, t);
  return NULL;
}

gboolean ib_scene_is_stated(const IbScene *scene) {
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_track_is_stated(ib_scene_track(scene, t)))
      return TRUE;
  return scene->duration > 0;
}

void ib_scene_add_other(IbScene *scene, int id, IbRole role) {
  g_array_append_vals(scene->others, &(IbOtherItem){.id = id, .role = role}, 1);
}

const IbCurve *ib_scene_route(const IbScene *scene, int id) {
  GBytes *edited = g_hash_table_lookup(scene->routes, GINT_TO_POINTER(id));
  if (edited)
    return g_bytes_get_data(edited, NULL);
  const IbPath *path = id ? ib_snapshot_path(scene->image, id) : NULL;
  return path && path->curves->len > 0 ? path->curves->pdata[0] : NULL;
}

void ib_scene_set_route(IbScene *scene, int id, const IbCurve *curve) {
  g_hash_table_insert(scene->routes, GINT_TO_POINTER(id),
                      g_bytes_new(curve, sizeof *curve + curve->n * sizeof(IbNode)));
}

static gboolean has_retouched_key(const IbTrack *track) {
  for (guint k = 0; k < track->keys->len; k++)
    if (ib_track_key(track, k)->is_retouched)
      return TRUE;
  return track->breakdowns->len > 0;
}

/* From the least, the ranks are: one key, a camera's keys, keys on a clock of their own, and other
 * keys. Retouched keys are placed among the lead's, so a track that has them keeps the lead when
 * other tracks are stated. */
static double lead_priority(const IbTrack *track, gboolean is_stated) {
  guint keys = track->keys->len;
  if (track->kind == IB_TRACK_STILL || track->uses_lead_times)
    return 0;
  if (is_stated && has_retouched_key(track))
    return G_MAXDOUBLE;
  if (track->kind == IB_TRACK_CAMERA)
    return keys < 2 ? 0.5 : 1.25;
  return keys >= 2 && ib_track_has_own_clock(track) ? 2 - 1.0 / keys : keys;
}

IbTrack *ib_scene_lead(const IbScene *scene) {
  IbTrack *lead = NULL;
  gboolean is_stated = ib_scene_is_stated(scene);
  double best = 0;
  for (guint i = 0; i < scene->tracks->len; i++) {
    double priority = lead_priority(ib_scene_track(scene, i), is_stated);
    if (priority > 0 && priority >= best) {
      best = priority;
      lead = ib_scene_track(scene, i);
    }
  }
  return lead;
}

gboolean ib_scene_moves(const IbScene *scene) {
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    if (track->keys->len > 1 || track->transforms->len > 0 || ib_track_comes_or_goes(track))
      return TRUE;
  }
  return FALSE;
}

int ib_scene_gap(const IbScene *scene, const IbTrack *track, const IbKey *key, IbGapMember member) {
  int settings[] = {(int)scene->settings.easing, scene->settings.inbetweens, scene->settings.turns};
  int value = key->gap[member] == IB_UNSET ? track->gap[member] : key->gap[member];
  return value == IB_UNSET ? settings[member] : value;
}

static gboolean starts_with_scene(const IbTrack *track) {
  return track && track->kind != IB_TRACK_STILL && !track->playback.has_start &&
         !track->uses_lead_times && track->keys->len > 0;
}

/* Edits change only the active track's times, so that one has the say. */
double ib_scene_wait(const IbScene *scene) {
  const IbTrack *track = starts_with_scene(scene->active) ? scene->active : ib_scene_lead(scene);
  for (guint t = 0; !starts_with_scene(track) && t < scene->tracks->len; t++)
    track = ib_scene_track(scene, t);
  return starts_with_scene(track) ? ib_track_key(track, 0)->time : 0;
}

double ib_scene_frame_time(const IbScene *scene) {
  return ib_settings_frame_time(&scene->settings);
}

double ib_scene_default_gap(const IbScene *scene, const IbKey *key) {
  int given = key->gap[IB_GAP_INBETWEENS];
  return ib_settings_default_gap(&scene->settings,
                                 given == IB_UNSET ? scene->settings.inbetweens : given);
}

static void find_own_times(const IbScene *scene, const IbTrack *track, double *times) {
  double shift =
      track->playback.has_start ? 0 : ib_scene_wait(scene) - ib_track_key(track, 0)->time;
  guint n = track->keys->len;
  for (guint k = 0; k < n; k++)
    times[k] = ib_track_key(track, k)->time + shift;
  times[n] = times[n - 1] + (track->ending < 0
                                 ? ib_scene_default_gap(scene, ib_track_key(track, n - 1))
                                 : MAX(track->ending, ib_settings_least_time(&scene->settings)));
}

double *ib_scene_key_times(const IbScene *scene, const IbTrack *track) {
  guint count = track->keys->len;
  double *times = g_new0(double, count + 1);
  const IbTrack *lead = track->uses_lead_times ? ib_scene_lead(scene) : NULL;
  if (!lead || lead->keys->len < 2) {
    find_own_times(scene, track, times);
    return times;
  }

  /* Other tracks were spread over the lead's keys before any in-between was retouched. */
  g_autofree double *lead_times = ib_scene_key_times(scene, lead);
  times[count] = lead_times[lead->keys->len];
  guint n = 0;
  for (guint k = 0; k < lead->keys->len; k++)
    if (!ib_track_key(lead, k)->is_retouched)
      lead_times[n++] = lead_times[k];
  if (n < 2) {
    lead_times[1] = times[count];
    n = 2;
  }
  for (guint k = 0; k < count; k++)
    times[k] = count <= n ? lead_times[ib_spread_index(k, count, n)]
                          : lead_times[0] + (lead_times[n - 1] - lead_times[0]) * k / (count - 1);
  return times;
}
