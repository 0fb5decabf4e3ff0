/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* The tracks that move as JSON: their keys, strokes, poses, timing and document, but no pixels.
 * docs/reference.md describes it. Users keep this in files, so later releases must be able to read
 * it. */

char *ib_scene_to_json(IbPreparedScene *prepared);

/* Replaces the keys and placements of the tracks that the text has, as track-import.h does. A text
 * of one track replaces the active one, and a track whose paint the image lacks is left out. Each
 * painted key gets the layer that has its paint, or in another image the layers in order. Tracks of
 * the same names are restacked, hidden and locked as in the text, and one is split or deleted only
 * if its layers and paths have the same names and contents. It must be the edit's only change. On
 * failure nothing is changed. */
gboolean ib_edit_read_json(IbEdit *edit, const char *text, gsize size, GError **error);
