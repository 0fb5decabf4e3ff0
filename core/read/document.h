/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/model/scene.h"

/* Moves what a loaded document says of the scene's keys and paths into its tracks, and keeps the
 * other entries as its leftovers. One that does not fit the keys gets a warning. */
void ib_read_document(IbScene *scene, JsonObject *document);
