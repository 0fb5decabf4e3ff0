/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/provenance/copies.h"

/* Does to the pieces of a copy of the `rest` key's layer what has been done to that since it was
 * copied, except where the copy has been changed itself. `copies` is that layer's record. Returns
 * TRUE if the copy was found as a whole, and then sets the map from the rest art to it. */
gboolean ib_follow_rest_changes(IbKeyArt *key, const IbKeyArt *rest, const IbCopies *copies,
                                IbRect canvas, IbAffine *to_copy);
