/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/layered-drawing.h"

/* Gives each of the drawing's layers its pictures, backings and raw edges. A labelled pixel is
 * `pixel_sizes` pixels of its key across. */
void ib_layered_drawing_cut(IbLayeredDrawing *drawing, IbPixels *const pictures[2],
                            const IbLabeling *labeling, const float pixel_sizes[2],
                            gboolean is_hard);
