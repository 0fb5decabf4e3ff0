/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* Reads an sRGB colour as CSS or GIMP writes it: 3, 4, 6 or 8 hexadecimal digits with or without
 * "#", rgb(), rgba(), a CSS name, or "none". `rgba` gets values from 0 to 1 that are neither linear
 * nor premultiplied. If the text is not a colour, it returns FALSE and `rgba` is undefined. */
gboolean ib_color_parse(const char *text, float rgba[4]);

/* Converts such a colour to the colour space of `format`. */
IbColor ib_color_from_srgb(const float rgba[4], const Babl *format);

/* The reverse of both: "#rrggbb", with two more digits if it is not opaque, or "none". */
char *ib_color_print(IbColor color, const Babl *format);
