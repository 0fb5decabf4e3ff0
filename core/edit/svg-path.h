/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/curve.h"

/* The small languages in an SVG's attributes. */

/* Reads a number, and the spaces and comma before it, and moves `text` on. FALSE if none is next.
 */
gboolean ib_svg_read_number(const char **text, float *number);

/* Appends an IbCurve for each subpath of path data. FALSE, with `fault` set to the place, if the
 * data cannot be read. */
gboolean ib_svg_read_path(const char *data, GPtrArray *curves, const char **fault);
