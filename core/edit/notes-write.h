/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/edit/scene.h"

/* The work's document as scripts give it, with the names that `items` has: see work-write.h. */
JsonObject *ib_notes_write(const IbScene *scene, const IbSnapshot *items);
