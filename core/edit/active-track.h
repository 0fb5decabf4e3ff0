/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/ids.h"
#include "core/model/scene.h"

/* The keys of a scene's active track, which is the one that edits change. Times are in
 * milliseconds.
 */

static inline IbKey *ib_scene_key(const IbScene *scene, guint index) {
  return ib_track_key(scene->active, index);
}

static inline guint ib_scene_n_keys(const IbScene *scene) {
  return scene->active->keys->len;
}

static inline IbKey *ib_scene_last_key(const IbScene *scene) {
  return ib_scene_key(scene, ib_scene_n_keys(scene) - 1);
}

/* Each is -1 if there is no such key. The last finds the latest key at or before the time. */
int ib_scene_find_key(const IbScene *scene, int id);
int ib_scene_key_at(const IbScene *scene, double time);
int ib_scene_key_before(const IbScene *scene, double time);

/* A name for a new key: `model` if no item has it, else the next of its series. NULL starts one. */
const char *ib_scene_free_name(const IbScene *scene, const char *model);

/* Adds an empty key at its place in time, on a new layer unless the track's keys are paths alone.
 * With no `name` it makes one up. */
IbKey *ib_scene_add_key(IbScene *scene, const char *name, double time);

/* The key in whose pose the art was drawn; -1 if no key has bones. */
int ib_scene_rest_key(const IbScene *scene);

/* A copy with the change applied. In every track, a gap that lasts as long as its key's name or the
 * settings say goes on doing so, as if the image had been read again; one that was retimed keeps
 * its length. */
IbScene *ib_scene_change_settings(const IbScene *scene, const IbSettingsChange *change);

/* The nearest whole number of frames from the start, in whole milliseconds. */
double ib_scene_snap(const IbScene *scene, double time);

/* Gives the key a new, empty layer. Its old one stays in the image, hidden and ignored. */
void ib_scene_set_layer_aside(IbScene *scene, IbKey *key);

/* Someone who draws over a lone picture means it as scenery, and not as a key to guide. If that is
 * all that the track has, it becomes still, and a track with no key is active on top of all. */
void ib_scene_make_picture_still(IbScene *scene);

/* Makes a new track with no key, on top of all, the active one. */
void ib_scene_add_track(IbScene *scene);
