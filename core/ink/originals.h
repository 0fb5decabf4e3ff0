/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* The key's strokes in the order of GIMP's stack, which a copy keeps. */
GPtrArray *ib_key_art_stacked_strokes(const IbKeyArt *key);

/* Takes two such lists, of which `models` must not be empty, and returns one of `models` for each
 * of `strokes`. It is the first that there is of these: the same line in the same part; the stroke
 * in the same place in a part of as many strokes; the most like in the part; the most like of all.
 * Among equals, those with ink come first. */
GPtrArray *ib_find_originals(const GPtrArray *strokes, const GPtrArray *models);
