/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/scene.h"

static void clear_scene(gpointer data) {
  IbScene *scene = data;
  ib_snapshot_unref(scene->image);
  g_ptr_array_unref(scene->tracks);
  g_array_unref(scene->others);
  g_bytes_unref(scene->leftovers);
  g_ptr_array_unref(scene->warnings);
}

IbScene *ib_scene_new(IbSnapshot *image, const IbSettings *settings) {
  IbScene *scene = g_atomic_rc_box_new(IbScene);
  *scene = (IbScene){.image = ib_snapshot_ref(image),
                     .settings = *settings,
                     .tracks = g_ptr_array_new_with_free_func((GDestroyNotify)ib_track_free),
                     .others = g_array_new(FALSE, FALSE, sizeof(IbOtherItem)),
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
  copy->others = g_array_copy(scene->others);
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

void ib_scene_add_other(IbScene *scene, int id, IbRole role) {
  g_array_append_vals(scene->others, &(IbOtherItem){.id = id, .role = role}, 1);
}

/* A camera track with several keys ranks above art with one key, and below art with two. */
static double lead_priority(const IbTrack *track) {
  if (track->kind == IB_TRACK_STILL || track->uses_lead_times)
    return 0;
  return track->kind == IB_TRACK_CAMERA ? MIN(track->keys->len, 2) - 0.5 : track->keys->len;
}

IbTrack *ib_scene_lead(const IbScene *scene) {
  IbTrack *lead = NULL;
  for (guint i = 0; i < scene->tracks->len; i++) {
    IbTrack *track = ib_scene_track(scene, i);
    if (lead_priority(track) > 0 && (!lead || lead_priority(track) >= lead_priority(lead)))
      lead = track;
  }
  return lead;
}

gboolean ib_scene_moves(const IbScene *scene) {
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_scene_track(scene, t)->keys->len > 1)
      return TRUE;
  return FALSE;
}

int ib_scene_gap(const IbScene *scene, const IbKey *key, IbGapMember member) {
  int settings[] = {(int)scene->settings.easing, scene->settings.inbetweens, scene->settings.turns};
  return key->gap[member] == IB_UNSET ? settings[member] : key->gap[member];
}

double ib_scene_frame_time(const IbScene *scene) {
  return ib_settings_frame_time(&scene->settings);
}

double ib_scene_default_gap(const IbScene *scene, const IbKey *key) {
  return ib_settings_default_gap(&scene->settings, ib_scene_gap(scene, key, IB_GAP_INBETWEENS));
}

static void find_own_times(const IbScene *scene, const IbTrack *track, double *times) {
  const IbTrack *first = scene->active ? scene->active : ib_scene_lead(scene);
  double shift = first ? ib_track_key(first, 0)->time - ib_track_key(track, 0)->time : 0;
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
