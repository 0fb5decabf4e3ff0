/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/read/classify/classification.h"

/* Adds the cast's keys to the scene, with their layers, times and paths, and the pictures of all
 * but retouched in-betweens. Fails if there are not two. */
gboolean ib_read_keys(IbTrackArt *art, const IbClassification *classes, IbWarnings *warnings,
                      GError **error);
