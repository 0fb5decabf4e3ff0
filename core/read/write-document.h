/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/model/scene.h"

/* The scene's document as scripts give it, with the names that `items` has: see write.h. */
JsonObject *ib_write_document(const IbScene *scene, const IbSnapshot *items);
