/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line.h"

/* The pieces of text that an SVG is made of. None depends on the locale. */

/* To so many decimal places, with no needless zeros. */
void ib_svg_append_number(GString *svg, double value, int places);
char *ib_svg_number(double value, int places);

/* Any text, made safe as content or between quotes. */
char *ib_svg_escape(const char *text);

/* Adds the line to path data, as few curves. */
void ib_svg_append_line(GString *data, const IbLine *line);
