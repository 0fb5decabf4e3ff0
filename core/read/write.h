/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"

/* Writes a scene back to a snapshot, such that reading the snapshot gives the same scene. write.c
 * orders the layers and paths, write-names.h names them, write-times.h tags their times,
 * write-routes.h adds the routes, and write-document.h stores the rest. */

/* Returns a new snapshot with the document stored in it. Items that no edit has touched keep their
 * names, shapes and order, unless they would then be misread. `document`, unless NULL, gets the
 * document's text in the form that scripts use, to be freed with g_free(). Fails if the document is
 * past a limit. */
IbSnapshot *ib_write_scene(const IbScene *scene, char **document, GError **error);

/* Stores a document's text in a snapshot, which must not be shared yet. */
gboolean ib_snapshot_store_document(IbSnapshot *snapshot, const char *text, GError **error);
