/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/svg-attribute.h"
#include "core/export/svg-colors.h"
#include "core/model/timing.h"
#include "core/model/track-art.h"

/* Where the keys of a track of strokes have papers that differ, writes each as an image that fades
 * in and out as it does in the frames. It fails if one is too large. */
gboolean ib_svg_write_papers(const IbTrackArt *art, const IbTiming *timing, IbSvgClock clock,
                             const IbSvgColors *colors, GString *svg, GError **error);
