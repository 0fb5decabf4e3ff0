/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/svg-ink.h"

/* The background colour and any blank backdrop, which no camera moves. */
void ib_svg_write_ground(const IbTrackArt *art, const IbSvgInk *ink, GString *svg);

/* The other still layers, as PNG images within the text. They fail on one that is too large. */
gboolean ib_svg_write_behind(const IbTrackArt *art, GString *svg, GError **error);
gboolean ib_svg_write_front(const IbTrackArt *art, GString *svg, GError **error);
