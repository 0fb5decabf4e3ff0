/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/open.h"

#include "core/edit/keys.h"
#include "core/read/read.h"

static gboolean has_selected_layer(const IbScene *scene, const IbTrack *track) {
  for (guint k = 0; track->kind == IB_TRACK_ART && k < track->keys->len; k++) {
    const IbLayer *layer = ib_snapshot_layer(scene->image, ib_track_key(track, k)->layer);
    if (layer && layer->selected && (track->keys->len > 1 || ib_track_is_stated(track)))
      return TRUE;
  }
  return FALSE;
}

/* A track that follows the lead's times gets a copy of them, so that they can be edited. */
static void activate(IbScene *scene, IbTrack *track) {
  g_autofree double *times = ib_scene_key_times(scene, track);
  for (guint k = 0; k < track->keys->len; k++)
    ib_track_key(track, k)->time = times[k];
  if (track->uses_lead_times)
    track->ending = ib_scene_lead(scene)->ending;
  track->uses_lead_times = FALSE;
  scene->active = track;

  /* In a cycle the lead also set the closing gap, which this track's default may not match. */
  guint last = track->keys->len - 1;
  double closing = times[last + 1] - times[last];
  if (ib_scene_loop(scene, track) == IB_LOOP_CYCLE && track->ending < 0 &&
      fabs(ib_scene_duration(scene, last) - closing) > IB_TIME_EPSILON)
    track->ending = closing;
}

/* Whether the key is an empty layer that was only guessed to be a key. */
static gboolean is_blank(const IbScene *scene, const IbKey *key) {
  IbTags tags = ib_tags_parse(key->name);
  return scene->settings.keys == IB_KEYS_AUTO && !ib_track_is_stated(scene->active) &&
         ib_key_is_empty(key) && tags.role != IB_ROLE_KEY && !ib_tags_give_time(&tags) &&
         !key->is_imported;
}

static void drop_blank_keys(IbScene *scene) {
  double start = ib_scene_key(scene, 0)->time;
  for (guint k = ib_scene_n_keys(scene); k-- > 0;)
    if (is_blank(scene, ib_scene_key(scene, k))) {
      ib_scene_add_other(scene, ib_scene_key(scene, k)->layer, IB_ROLE_UNDECIDED);
      ib_track_remove_key(scene->active, k);
    }
  if (ib_scene_n_keys(scene) == 1)
    ib_scene_key(scene, 0)->time = start;
  if (ib_scene_n_keys(scene) == 0) {
    g_ptr_array_remove(scene->tracks, scene->active);
    ib_scene_add_track(scene);
    ib_scene_add_key(scene, NULL, start);
  }
}

/* Gives each key a new, empty layer if the keys are paths alone, unless they pose layers or there
 * is another track of art. */
static void give_layers(IbScene *scene) {
  IbTrack *track = scene->active;
  for (guint t = 0; t < scene->tracks->len; t++)
    if (ib_scene_track(scene, t) != track && ib_scene_track(scene, t)->kind == IB_TRACK_ART)
      return;
  if (!track->is_paths_only || track->pieces->len > 0 || track->name)
    return;
  track->kind = IB_TRACK_ART;
  track->is_paths_only = FALSE;
  const char *name = NULL;
  for (guint k = 0; k < track->keys->len; k++) {
    IbKey *key = ib_track_key(track, k);
    if (key->layer)
      continue;
    key->layer = ib_new_id();
    key->name = name = ib_scene_free_name(scene, name);
  }
}

IbScene *ib_scene_open(IbSnapshot *image, GError **error) {
  IbScene *scene = ib_read_stored_scene(image, error);
  if (!scene)
    return NULL;
  IbTrack *track = ib_scene_lead(scene);
  for (guint t = 0; t < scene->tracks->len; t++)
    if (has_selected_layer(scene, ib_scene_track(scene, t)))
      track = ib_scene_track(scene, t);
  if (!track) {
    ib_scene_add_track(scene);
    ib_scene_add_key(scene, NULL, 0);
    return scene;
  }
  activate(scene, track);
  drop_blank_keys(scene);
  give_layers(scene);
  return scene;
}
