/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/model/scene.h"

/* Which tracks are hidden or locked in the editor. The document's `editor` object lists them by
 * their labels, as no frame depends on them. */

/* Sets the flags from the scene's `leftovers`. */
void ib_read_track_flags(IbScene *scene);

/* The document must have its `editor` object. */
void ib_write_track_flags(const IbScene *scene, JsonObject *document);
