/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/scene.h"

/* The work as an image again. What the editor shows is read from this, and this is what it saves,
 * so the two cannot differ. */

/* The layers and paths, not yet shared, named so that they are read as the work's keys. Items that
 * no edit has touched keep their names, shapes and order. The document is still the old one. */
IbSnapshot *ib_scene_items(const IbScene *scene);

/* The text of the work's document for those items, as scripts give it. */
char *ib_scene_document(const IbScene *scene, const IbSnapshot *items);

/* Stores such a text in a snapshot that is not yet shared. */
gboolean ib_snapshot_store_document(IbSnapshot *snapshot, const char *text, GError **error);

/* Whether two readings of an image have the same items, pixels, shapes and document. Their
 * settings may differ, as a work can follow those with ib_scene_change_settings(). */
gboolean ib_snapshots_agree(const IbSnapshot *a, const IbSnapshot *b);

/* The same, whatever their layers show. */
gboolean ib_outlines_agree(const IbSnapshot *a, const IbSnapshot *b);
