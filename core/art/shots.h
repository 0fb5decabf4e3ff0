/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"

/* Sets the `shot` of each key that has a camera. A shot is the largest rectangle of the canvas's
 * shape within the smallest one round the path. Fails if a path has no area. */
gboolean ib_find_shots(IbTrackArt *art, GError **error);
