/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/curve.h"

/* Parsers for the numbers and path data in SVG attributes. */

/* Reads a number, with any spaces and comma before it, and advances `text`. Returns FALSE if no
 * number is next. */
gboolean ib_svg_read_number(const char **text, float *number);

/* Appends an IbCurve for each subpath of path data. If the data cannot be read, it returns FALSE,
 * and `fault` points to the command at fault. */
gboolean ib_svg_read_path(const char *data, GPtrArray *curves, const char **fault);
