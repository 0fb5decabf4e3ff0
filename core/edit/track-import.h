/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Copies tracks from one scene to another, without their pixels, for the animation's text
 * (scene-json.h). `map` is from the id of each track of the source to that of its counterpart. */

/* Adds a key of another scene to the active track, with new paths. Its strokes keep their ids.
 * `name` is as for ib_scene_add_key(). */
IbKey *ib_scene_copy_key(IbScene *scene, const IbKey *source, const char *name);

/* Appends the keys of the source's active track to this scene's, which has none. They get new
 * layers. */
void ib_scene_copy_keys(IbScene *scene, const IbScene *source);

/* Replaces the active track's keys with those of the source's active track. The layers of painted
 * keys go to the new keys in order, and any left over are set aside. Fails, and changes nothing, if
 * the track can only be posed and the source has more than poses. */
gboolean ib_edit_import_keys(IbEdit *edit, const IbScene *source, GError **error);

/* Gives the active track the playback, pivot, transforms, routes and parents of the source's active
 * track. A parent with no counterpart lets go. */
void ib_scene_copy_placement(IbScene *scene, const IbScene *source, GHashTable *map);

/* The settings that describe this image's own pixels are kept. */
void ib_scene_copy_settings(IbScene *scene, const IbScene *source);
