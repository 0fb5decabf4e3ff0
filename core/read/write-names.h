/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/read/classify/classification.h"

/* Chooses the names that encode a scene: which layers are keys, and which layer owns each path.
 * Free the strings with g_free(). */

/* A name that ties the path to its key, and that no path of `items` has. */
char *ib_name_path(const IbSnapshot *items, const IbKey *key, const IbKeyPath *path);

/* A unique name, tagged "(ignore)", for a key's layer that an edit has replaced. */
char *ib_name_set_aside(const IbSnapshot *items, const char *name);

/* Classifies `items`, and tags layers and renames paths wherever the result differs from the scene.
 * Returns their new classification. `items` must not be shared yet. */
IbClassification *ib_disambiguate_names(IbSnapshot *items, const IbScene *scene);
