/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/render/canvas.h"

/* Fills and strokes the drawing's marks, from the back, at full layer opacity. */
void ib_render_strokes(const IbDrawing *drawing, IbCanvas *canvas);
