/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* A whole animation as JSON: its keys, strokes, poses, timing and document, but no pixels.
 * docs/editor.md describes it. Users keep these in files, so its form must stay readable. */

char *ib_scene_to_json(IbPreparedScene *prepared);

/* Replaces the edit's keys with those of the text. Painted keys lend their layers, in order, to the
 * new ones, and those left over are set aside; a lone picture under strokes becomes a still layer.
 * On failure nothing is changed. */
gboolean ib_edit_read_json(IbEdit *edit, const char *text, gsize size, GError **error);
