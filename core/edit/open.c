/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/open.h"

#include "core/edit/regroup.h"
#include "core/edit/tracks.h"
#include "core/read/read.h"
#include "core/read/track-flags.h"

static gboolean has_selected_layer(const IbScene *scene, const IbTrack *track) {
  for (guint k = 0; track->kind == IB_TRACK_ART && k < track->keys->len; k++) {
    const IbLayer *layer = ib_snapshot_layer(scene->image, ib_track_key(track, k)->layer);
    if (layer && layer->selected && (track->keys->len > 1 || ib_track_is_stated(track)))
      return TRUE;
  }
  return FALSE;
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
    g_ptr_array_remove(scene->tracks, g_steal_pointer(&scene->active));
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

/* Whether the active track's layers were made keys only for want of others, and look more like the
 * things in one picture: most show at once, and none fills the canvas. */
static gboolean is_one_picture(const IbScene *scene, const IbClassification *classes) {
  if (ib_scene_n_keys(scene) < 2 || !ib_track_is_loose(scene->active) ||
      ib_track_is_stated(scene->active))
    return FALSE;
  guint visible = 0;
  for (guint k = 0; k < ib_scene_n_keys(scene); k++) {
    const IbKey *key = ib_scene_key(scene, k);
    IbClassifiedLayer *layer = ib_classified_find(classes, key->layer);
    if (!layer->is_last_resort || ib_classified_covers(classes, layer) || key->curve.is_given ||
        MAX(key->gap[IB_GAP_EASING], MAX(key->gap[IB_GAP_INBETWEENS], key->gap[IB_GAP_TURNS])) !=
            IB_UNSET)
      return FALSE;
    visible += layer->layer->visible;
  }
  return 2 * visible > ib_scene_n_keys(scene);
}

static void choose_track(IbScene *scene, const IbClassification *classes) {
  const IbTrack *track = ib_scene_lead(scene);
  for (guint t = 0; t < scene->tracks->len; t++)
    if (has_selected_layer(scene, ib_scene_track(scene, t)))
      track = ib_scene_track(scene, t);
  if (!track && scene->tracks->len < 2) {
    ib_scene_add_track(scene);
    ib_scene_add_key(scene, NULL, 0);
    return;
  }
  ib_scene_select_track(scene,
                        track ? track->id : ib_scene_track(scene, scene->tracks->len - 1)->id);
  drop_blank_keys(scene);
  give_layers(scene);
  if (!is_one_picture(scene, classes))
    return;
  ib_scene_split_track(scene);
  /* They were about those keys. */
  g_ptr_array_set_size(scene->warnings, 0);
}

IbScene *ib_scene_open(IbSnapshot *image, GError **error) {
  g_autoptr(IbClassification) classes = NULL;
  IbScene *scene = ib_read_stored_scene(image, &classes, error);
  if (!scene)
    return NULL;
  choose_track(scene, classes);
  ib_read_track_flags(scene);
  return scene;
}
