/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/art/art.h"

/* Whether some of what moves is pixel art (core/image/pixel-art.h), and none of it is smooth.
 * Strokes that are drawn count as smooth, and under a camera the still layers move too. The tracks'
 * art and the camera must have been found. */
gboolean ib_detect_pixel_art(const IbSceneArt *scene_art);
