/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line.h"

/* The pieces of text that an SVG is made of. None depends on the locale. */

/* These round to that many decimal places, and leave out trailing zeros. */
void ib_svg_append_number(GString *svg, double value, int places);
char *ib_svg_number(double value, int places);

/* Escapes any text for use as content or as an attribute's value. */
char *ib_svg_escape(const char *text);

/* Fits the line with a few Bézier curves, and appends them to path data. */
void ib_svg_append_line(GString *data, const IbLine *line);
