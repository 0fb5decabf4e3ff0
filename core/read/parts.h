/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/read/classify/classification.h"

/* Adds a path to its key: as strokes in the style of the settings, or as a reserved part. */
gboolean ib_read_part(const IbTrackArt *art, IbKeyArt *key, const IbClassifiedPath *path,
                      IbWarnings *warnings, GError **error);

/* Whether a part, which may be NULL, means something other than strokes. */
gboolean ib_part_is_reserved(const char *part);

/* Fails, naming the path, if a point of it is no number or lies past the limit. */
gboolean ib_check_path(const IbPath *path, GError **error);
