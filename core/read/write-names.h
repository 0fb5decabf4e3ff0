/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"

/* Names are how an image says what is a key, for how long, and whose each path is. */

/* The name of the track's key, with a new time tag if the old one is no longer true, or if it has
 * none and `is_stated`. `times` are as ib_scene_key_times() gives them. */
char *ib_name_key(const IbScene *scene, const IbTrack *track, guint index, const double *times,
                  gboolean is_stated);

/* A name that ties the path to its key, and that no path of `items` has. */
char *ib_name_path(const IbSnapshot *items, const IbKey *key, const IbKeyPath *path);

/* For the layer of that name, once another has taken its place as a key. */
char *ib_name_set_aside(const IbSnapshot *items, const char *name);

/* Tags layers and renames paths wherever a guess would take them for what they are not. */
void ib_disambiguate_names(IbSnapshot *items, const IbScene *scene);
