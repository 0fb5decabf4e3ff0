/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/read/classify/classification.h"

/* Lays the image's document over what was read from its layers and paths. An entry that does not
 * fit the keys is ignored with a warning. Fails if the document is damaged or newer. */
gboolean ib_read_document(IbTrackArt *art, const IbClassification *classes, IbWarnings *warnings,
                          GError **error);
