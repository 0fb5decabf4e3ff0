/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* Reads an sRGB colour as CSS or GIMP writes it: 3, 4, 6 or 8 hexadecimal digits with or without
 * "#", rgb(), rgba(), a basic name, or "none". `rgba` gets 0 to 1, not linear nor premultiplied. */
gboolean ib_color_parse(const char *text, float rgba[4]);

/* Such a colour in the colour space of `format`. */
IbColor ib_color_from_srgb(const float rgba[4], const Babl *format);

/* The reverse of both: "#rrggbb", with two more digits if it is not opaque, or "none". */
char *ib_color_print(IbColor color, const Babl *format);
