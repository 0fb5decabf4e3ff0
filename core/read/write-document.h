/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/model/scene.h"

/* Returns the scene's document in the form that scripts use. It refers to layers and paths by the
 * names that they have in `items`, the snapshot that is being written. */
JsonObject *ib_write_document(const IbScene *scene, const IbSnapshot *items);
