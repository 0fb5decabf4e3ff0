/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Turns `n` widths in pixels, measured at even steps along a stroke, into a pen's width and a new
 * array of `n` float factors on it. Unknown widths are NAN, and at least one must be known. Returns
 * NULL if the width is constant, to within the noise of measuring. */
GArray *ib_ink_pressure(const float *widths, guint n, float *pen_width);
