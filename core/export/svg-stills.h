/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/svg-colors.h"

/* The background colour and any blank backdrop, which no camera moves. */
void ib_svg_write_base_color(const IbStills *stills, const IbSvgColors *colors, GString *svg);

/* The other still layers, as PNG images within the text. They fail on one that is too large. */
gboolean ib_svg_write_behind(const IbStills *stills, GString *svg, GError **error);
gboolean ib_svg_write_picture(IbPicture picture, GString *svg, GError **error);
