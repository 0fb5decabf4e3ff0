/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/art/thumbnail.h"

/* An artist who copies a posed key and gives it a blink or another hand draws that on the rest
 * pose, which is all that GIMP shows, and not on the key's own bones. One who scales or flips a key
 * with its bones leaves the art in the rest pose too. This tells such a key from one that was drawn
 * anew. */

/* If the key's art is the earlier key's, changed or transformed but still in that pose, sets its
 * `drawn_on` and `drawn_map`. Both keys show their own art. `thumbnails` are the earlier key's and
 * then this one's, and may be NULL. `known` is the map between the two arts, or NULL if it has
 * to be looked for. */
void ib_try_substitution(IbKeyArt *key, const IbKeyArt *earlier,
                         const IbKeyThumbnail *const thumbnails[2], const IbAffine *known);

/* Whether two arrays of IbStroke have the same lines and styles. */
gboolean ib_strokes_are_same(const GPtrArray *a, const GPtrArray *b);
