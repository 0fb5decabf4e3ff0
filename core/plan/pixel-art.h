/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/motion/moment.h"

/* Makes a drawing one that needs no new colours: its strokes move by whole pixels, and take their
 * colours and opacity from the nearer key. */
void ib_drawing_make_pixel_art(IbDrawing *drawing, const IbMoment *moment);
