/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* The active track as JSON: its keys, strokes, poses, timing and document, but no pixels.
 * docs/editor.md describes it. Users keep this in files, so later releases must be able to read
 * it. */

char *ib_scene_to_json(IbPreparedScene *prepared);

/* Replaces the active track's keys with those of the text. The layers of painted keys go to the new
 * keys in order, and any left over are set aside. A single picture under strokes becomes a still
 * layer. On failure nothing is changed. */
gboolean ib_edit_read_json(IbEdit *edit, const char *text, gsize size, GError **error);
