/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/read/classify/classification.h"

/* Sets the `shot` of each key that has a camera. A shot is the largest rectangle of the canvas's
 * shape within the smallest one round the path. Fails if a path has no area. */
gboolean ib_read_shots(IbTrackArt *art, const IbClassification *classes, GError **error);
