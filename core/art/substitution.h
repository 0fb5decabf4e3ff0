/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* An artist who copies a posed key and gives it a blink or another hand draws that on the rest
 * pose, which is all that GIMP shows, and not on the key's own bones. One who scales or flips a key
 * with its bones leaves the art in the rest pose too. This tells such a key from one that was drawn
 * anew. */

/* If the key's art is the earlier key's with a small change, or moved, scaled or flipped, sets its
 * `drawn_on` and `drawn_map`. Both keys show their own art. */
void ib_try_substitution(IbKeyArt *key, const IbKeyArt *earlier);

/* Whether two arrays of IbStroke have the same lines and styles. */
gboolean ib_strokes_are_same(const GPtrArray *a, const GPtrArray *b);
