/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/model/scene.h"

/* Moves the entries of a loaded document into the scene's tracks, keys and paths. Entries that
 * nothing holds stay in `document`, whose text becomes the scene's `leftovers`. An entry that does
 * not fit the keys gets a warning. */
void ib_read_document(IbScene *scene, JsonObject *document);
