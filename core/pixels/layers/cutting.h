/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/layered-drawing.h"

/* Gives each of the drawing's layers, which so far have only their parts, its pictures and raw
 * edges. A layer that is left with no paint in one key is removed. The labels' pixels are
 * `pixel_sizes` of the pictures' across. */
void ib_layered_drawing_cut(IbLayeredDrawing *drawing, IbPixels *const pictures[2],
                            const IbLabeling *labeling, const float pixel_sizes[2],
                            gboolean is_hard);
