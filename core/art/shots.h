/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"

/* Sets the `shot` of each key that has a camera. A shot is the largest rectangle with the canvas's
 * aspect ratio that fits in the path's minimum-area bounding rectangle. Fails if a path has no
 * area. */
gboolean ib_find_shots(IbTrackArt *art, GError **error);
