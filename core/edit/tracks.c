/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/tracks.h"

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"
#include "core/model/spacing.h"
#include "core/read/playback.h"

/* Gives the track's keys the times at which they play, so that those can be edited. */
static void take_own_times(IbScene *scene, IbTrack *track) {
  if (track->kind == IB_TRACK_STILL)
    return;
  g_autofree double *times = ib_scene_key_times(scene, track);
  guint last = track->keys->len - 1;
  for (guint k = 0; k <= last; k++)
    ib_track_key(track, k)->time = times[k];
  if (track->uses_lead_times && ib_scene_lead(scene))
    track->ending = ib_scene_lead(scene)->ending;
  track->uses_lead_times = FALSE;
  track->is_edited = TRUE;

  /* In a cycle the lead also set the closing gap, which this track's default may not match. */
  double closing = times[last + 1] - times[last];
  if (ib_scene_loop(scene, track) == IB_LOOP_CYCLE && track->ending < 0 &&
      fabs(ib_scene_default_gap(scene, ib_track_key(track, last)) - closing) > IB_TIME_EPSILON)
    track->ending = closing;
}

static gboolean is_unused(const IbTrack *track) {
  return !track->name && track->keys->len == 1 && ib_track_key(track, 0)->layer < 0 &&
         ib_key_is_empty(ib_track_key(track, 0)) && !track->rest;
}

void ib_scene_select_track(IbScene *scene, int id) {
  IbTrack *old = scene->active, *track = ib_scene_find_track(scene, id);
  take_own_times(scene, track);
  scene->active = track;
  if (old && old != track && is_unused(old))
    g_ptr_array_remove(scene->tracks, old);
}

IbTrack *ib_scene_find_label(const IbScene *scene, const char *label) {
  for (guint t = 0; t < scene->tracks->len; t++) {
    IbTrack *track = ib_scene_track(scene, t);
    g_autofree char *own = track->name || track->keys->len > 0 ? ib_track_label(track) : NULL;
    if (g_strcmp0(own, label) == 0)
      return track;
  }
  return NULL;
}

static gboolean is_taken(const IbScene *scene, const char *name) {
  for (guint t = 0; t < scene->tracks->len; t++)
    if (g_strcmp0(ib_scene_track(scene, t)->name, name) == 0)
      return TRUE;
  return FALSE;
}

const char *ib_scene_free_track_name(const IbScene *scene, const char *wanted) {
  const char *name = g_intern_string(wanted);
  for (guint n = 2; !*name || is_taken(scene, name); n++) {
    g_autofree char *numbered = g_strdup_printf("%s %u", wanted, n);
    name = g_intern_string(numbered);
  }
  return name;
}

void ib_scene_state_tracks(IbScene *scene) {
  if (scene->active->kind == IB_TRACK_STILL) {
    ib_scene_key(scene, 0)->time = ib_scene_wait(scene);
    scene->active->kind = IB_TRACK_ART;
  }
  /* Naming a track can change the lead, so all take their times first. */
  for (guint t = 0; t < scene->tracks->len; t++)
    if (!ib_scene_track(scene, t)->name)
      take_own_times(scene, ib_scene_track(scene, t));
  for (guint t = 0; t < scene->tracks->len; t++) {
    IbTrack *track = ib_scene_track(scene, t);
    if (track->name || track->kind == IB_TRACK_STILL)
      continue;
    g_autofree char *label = ib_track_label(track);
    track->name = ib_scene_free_track_name(scene, label);
  }
}

gboolean ib_scene_state_moving_tracks(IbScene *scene) {
  for (guint t = scene->tracks->len; t-- > 0;)
    if (ib_scene_track(scene, t)->kind != IB_TRACK_STILL) {
      if (!scene->active || scene->active->kind == IB_TRACK_STILL)
        ib_scene_select_track(scene, ib_scene_track(scene, t)->id);
      ib_scene_state_tracks(scene);
      return TRUE;
    }
  return FALSE;
}

void ib_scene_add_track(IbScene *scene) {
  if (scene->active && is_unused(scene->active))
    g_ptr_array_remove(scene->tracks, g_steal_pointer(&scene->active));
  gboolean needs_name = ib_scene_state_moving_tracks(scene);
  scene->active = ib_track_new(IB_TRACK_ART, scene->image->layers->len);
  /* Translators: the name of a new track to draw on. Use no colon or brackets. */
  scene->active->name = needs_name ? ib_scene_free_track_name(scene, _("drawing")) : NULL;
  scene->active->is_edited = TRUE;
  g_ptr_array_add(scene->tracks, scene->active);
}

GArray *ib_track_items(const IbTrack *track) {
  GArray *items = g_array_copy(track->pieces);
  g_autoptr(GPtrArray) keys = ib_track_all_keys(track);
  for (guint k = 0; k < keys->len; k++) {
    const IbKey *key = keys->pdata[k];
    if (key->layer)
      g_array_append_val(items, key->layer);
    for (guint i = 0; i < key->paths->len; i++)
      g_array_append_val(items, ib_key_path(key, i)->id);
  }
  return items;
}

IbTrack *ib_scene_find_owner(const IbScene *scene, int item) {
  for (guint t = 0; t < scene->tracks->len; t++) {
    g_autoptr(GArray) items = ib_track_items(ib_scene_track(scene, t));
    if (ib_ids_have(items, item))
      return ib_scene_track(scene, t);
  }
  return NULL;
}

gboolean ib_track_is_picture(const IbTrack *track) {
  const IbKey *key = track->keys->len == 1 ? ib_track_key(track, 0) : NULL;
  return key && key->paths->len == 0 && key->picture.pixels && key->layer > 0 && !track->rest;
}

gboolean ib_track_is_backdrop(const IbScene *scene, const IbTrack *track) {
  return track->kind == IB_TRACK_STILL &&
         ib_pixels_cover(ib_track_key(track, 0)->picture.pixels, scene->image->canvas);
}

void ib_scene_draw_over_picture(IbScene *scene) {
  if (!ib_track_is_picture(scene->active))
    return;
  if (!ib_track_is_stated(scene->active))
    scene->active->kind = IB_TRACK_STILL;
  ib_scene_add_track(scene);
}

gboolean ib_scene_rename_track(IbScene *scene, const char *name, GError **error) {
  g_autofree char *bare = g_strstrip(g_strdup(name));
  const IbTrack *same = ib_scene_find_label(scene, bare);
  if (!*bare || (same && same != scene->active))
    return ib_fail(error, IB_ERROR_INPUT, _("A track needs a name that no other track has."));
  ib_scene_state_tracks(scene);
  scene->active->name = g_intern_string(bare);
  return TRUE;
}

void ib_scene_set_start(IbScene *scene, double start) {
  ib_scene_state_tracks(scene);
  IbPlayback *playback = &scene->active->playback;
  start = CLAMP(start, 0, playback->end < 0 ? IB_MAX_TIME : MAX(playback->end - IB_LEAST_GAP, 0));
  double by = start - ib_scene_key(scene, 0)->time;
  for (guint k = 0; k < ib_scene_n_keys(scene); k++)
    ib_scene_key(scene, k)->time += by;
  playback->has_start = TRUE;
}

void ib_scene_set_end(IbScene *scene, double end) {
  ib_scene_state_tracks(scene);
  IbPlayback *playback = &scene->active->playback;
  double start = playback->has_start ? ib_scene_key(scene, 0)->time : 0;
  playback->end = end < 0 ? -1 : CLAMP(end, start + IB_LEAST_GAP, IB_MAX_TIME);
}

void ib_scene_shift_track(IbScene *scene, double by) {
  ib_scene_state_tracks(scene);
  IbTrack *track = scene->active;
  by = MAX(by, -ib_scene_key(scene, 0)->time);
  if (track->transforms->len > 0)
    by = MAX(by, -ib_track_transform(track, 0)->time);
  if (track->parents->len > 0)
    by = MAX(by, -ib_track_parent(track, 0)->time);
  for (guint i = 0; i < track->transforms->len; i++)
    ib_track_transform(track, i)->time += by;
  for (guint i = 0; i < track->parents->len; i++)
    ib_track_parent(track, i)->time += by;
  if (track->playback.end >= 0)
    track->playback.end = MAX(track->playback.end + by, IB_LEAST_GAP);
  if (by != 0)
    ib_scene_set_start(scene, ib_scene_key(scene, 0)->time + by);
}

void ib_scene_set_playback(IbScene *scene, int loop, int step) {
  ib_scene_state_tracks(scene);
  IbPlayback tagged = {.loop = IB_UNSET};
  ib_read_playback_tags(scene, scene->active, &tagged, &(int){IB_UNSET});
  /* The tag would count again if the document gave no loop. */
  scene->active->playback.loop =
      loop == IB_UNSET && tagged.loop != IB_UNSET ? (int)scene->settings.loop : loop;
  scene->active->playback.step = CLAMP(step, 1, IB_MAX_STEP);
}

void ib_scene_keep_wait(IbScene *scene, double wait) {
  double start = ib_scene_key(scene, 0)->time;
  for (guint t = 0; start != wait && !scene->active->playback.has_start && t < scene->tracks->len;
       t++) {
    const IbTrack *other = ib_scene_track(scene, t);
    if (other == scene->active || other->kind == IB_TRACK_STILL || other->playback.has_start)
      continue;
    /* The others take their times from this track's wait, as it was. */
    g_autoptr(IbTrack) moved = ib_track_copy(scene->active);
    for (guint k = 0; k < moved->keys->len; k++)
      ib_scene_key(scene, k)->time += wait - start;
    ib_scene_state_tracks(scene);
    for (guint k = 0; k < moved->keys->len; k++)
      ib_scene_key(scene, k)->time = ib_track_key(moved, k)->time;
    scene->active->playback.has_start = TRUE;
  }
}
