/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

/* Fills the clip with a checkerboard of squares of that side, which stands for transparency. */
void ib_paint_checkerboard(cairo_t *cr, int side);
