/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"

/* Writes a scene as an image again, such that reading that image gives the same scene. */

/* The layers and paths, not yet shared, with the document stored. Items that no edit has touched
 * keep their names, shapes and order, as far as that law allows. `document`, unless NULL, gets the
 * text of the document as scripts give it. Fails if that is past a limit. */
IbSnapshot *ib_write_scene(const IbScene *scene, char **document, GError **error);

/* Stores such a text in a snapshot that is not yet shared. */
gboolean ib_snapshot_store_document(IbSnapshot *snapshot, const char *text, GError **error);
