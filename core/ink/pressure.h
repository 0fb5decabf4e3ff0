/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Turns `n` widths, measured at even steps along a stroke, into a pen's width and its pressure.
 * A width is NAN where it is unknown, but not all are. Returns NULL if the stroke is even. */
GArray *ib_ink_pressure(const float *widths, guint n, float *pen_width);
