/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"

/* Chooses the names that encode a scene: which layers are keys, how long each lasts, and which
 * layer owns each path. Free the strings with g_free(). */

/* The key's name, with a new time tag if the old name would give the wrong duration. With
 * `is_stated`, even a default duration gets a tag. `times` are from ib_scene_key_times(). */
char *ib_name_key(const IbScene *scene, const IbTrack *track, guint index, const double *times,
                  gboolean is_stated);

/* A name that ties the path to its key, and that no path of `items` has. */
char *ib_name_path(const IbSnapshot *items, const IbKey *key, const IbKeyPath *path);

/* A unique name, tagged "(ignore)", for a key's layer that an edit has replaced. */
char *ib_name_set_aside(const IbSnapshot *items, const char *name);

/* Classifies `items`, and tags layers and renames paths wherever the result differs from the scene.
 * `items` must not be shared yet. */
void ib_disambiguate_names(IbSnapshot *items, const IbScene *scene);
