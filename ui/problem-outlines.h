/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

#include "core/geom/rect.h"

/* Draws a dashed outline round each of the boxes (IbRect; NULL for none), which are in the pixels
 * of a frame as large as `canvas`. `shown` is where that frame is, in the user units of `cr`, which
 * must be screen pixels. The outlines stay within it. */
void ib_paint_problem_outlines(cairo_t *cr, const GArray *boxes, IbRect canvas, IbRect shown);
