/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/svg-colors.h"

/* Writes the background colour and any backdrop of one colour, which no camera moves. */
void ib_svg_write_base_color(const IbStills *stills, const IbSvgColors *colors, GString *svg);

/* These write the other still layers as embedded PNG images. They fail if one is too large. */
gboolean ib_svg_write_behind(const IbStills *stills, GString *svg, GError **error);
gboolean ib_svg_write_picture(IbPicture picture, GString *svg, GError **error);
