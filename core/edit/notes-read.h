/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/edit/scene.h"

/* Moves what a loaded document says of the work's keys and paths into the work, and keeps the rest
 * as its leftovers. */
void ib_notes_read(IbScene *scene, JsonObject *document);
