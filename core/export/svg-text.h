/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/dashes.h"
#include "core/geom/line.h"

/* The pieces of text that an SVG is made of. None depends on the locale. */

/* These round to that many decimal places, and leave out trailing zeros. */
void ib_svg_append_number(GString *svg, double value, int places);
char *ib_svg_number(double value, int places);

/* Escapes any text for use as content or as an attribute's value. */
char *ib_svg_escape(const char *text);

/* Fits the line with a few Bézier curves, and appends them to path data. */
void ib_svg_append_line(GString *data, const IbLine *line);

/* The same, but a closed line keeps its start, from which its dashes are laid. */
void ib_svg_append_dashed_line(GString *data, const IbLine *line);

/* Returns the value of stroke-dasharray as a new string, which is "0" for a solid line, since
 * Chromium cannot animate it to "none". */
char *ib_svg_dash_array(const IbDashes *dashes);
