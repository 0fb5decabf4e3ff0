/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

/* Fills the clip with the checkerboard that stands for transparency. `side` is in user units. */
void ib_paint_checkerboard(cairo_t *cr, int side);
