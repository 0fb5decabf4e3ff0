/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/provenance/copies.h"

/* Does to the pieces of a copy of `original` what has been done to that since it was copied, except
 * where the copy has been changed itself. `copies` is the original's record. */
void ib_follow_rest_changes(IbKeyArt *key, const IbLayer *original, const IbCopies *copies,
                            IbRect canvas);
