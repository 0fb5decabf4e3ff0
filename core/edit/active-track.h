/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/ids.h"
#include "core/model/scene.h"

/* The keys of a scene's active track, which is the one that edits change. Times are in
 * milliseconds. */

static inline IbKey *ib_scene_key(const IbScene *scene, guint index) {
  return ib_track_key(scene->active, index);
}

static inline guint ib_scene_n_keys(const IbScene *scene) {
  return scene->active->keys->len;
}

static inline IbKey *ib_scene_last_key(const IbScene *scene) {
  return ib_scene_key(scene, ib_scene_n_keys(scene) - 1);
}

/* Each returns an index, or -1 if there is no such key. The last finds the latest key at or before
 * the time. Times within half of IB_LEAST_GAP count as equal. */
int ib_scene_find_key(const IbScene *scene, int id);
int ib_scene_key_at(const IbScene *scene, double time);
int ib_scene_key_before(const IbScene *scene, double time);

/* In a scene of stated tracks, a time in a later lap of the active track stands for the same moment
 * of its first. Returns that time, or else `time`. */
double ib_scene_fold(const IbScene *scene, double time);

/* An interned name for a new key: `model` without its tags, or the next in its numbering if that is
 * taken. NULL gives the default name. */
const char *ib_scene_free_name(const IbScene *scene, const char *model);

/* Adds an empty key in time order, on a new layer unless the track's keys are paths alone. If
 * `name` is NULL, it is numbered on from a neighbour's. */
IbKey *ib_scene_add_key(IbScene *scene, const char *name, double time);

/* The key with the rest pose, in which the art was drawn; NULL if no key has bones. It may be the
 * track's `rest`, which has no index and no time. */
IbKey *ib_scene_rest_key(const IbScene *scene);

/* The time of that key, or of the first key if that one is on no frame or there is none. */
double ib_scene_rest_time(const IbScene *scene);

/* Returns a copy with the settings changed. In every track, a gap whose length comes from its key's
 * name or the settings is recomputed, as if the image were read again. A retimed gap keeps its
 * length. */
IbScene *ib_scene_change_settings(const IbScene *scene, const IbSettingsChange *change);

/* Rounds a time to a whole number of frames, and then to whole milliseconds. */
double ib_scene_snap(const IbScene *scene, double time);

/* Gives the key a new, empty layer. Its old one stays in the image, hidden and ignored. */
void ib_scene_set_layer_aside(IbScene *scene, IbKey *key);
