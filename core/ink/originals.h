/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* Returns a new array that borrows the key's strokes, in the order of GIMP's stack, which copying a
 * key preserves. */
GPtrArray *ib_key_art_stacked_strokes(const IbKeyArt *key);

/* Finds the stroke in `models` that each of `strokes` was copied from, and returns a new array that
 * borrows them. Both lists are in stack order, and `models` must not be empty. The first of these
 * that exists is chosen, preferring strokes with ink:
 *
 * 1. An identical line in the same part.
 * 2. The stroke at the same index, if the part has as many strokes as before.
 * 3. The most similar stroke in the part.
 * 4. The most similar stroke of all. */
GPtrArray *ib_find_originals(const GPtrArray *strokes, const GPtrArray *models);
