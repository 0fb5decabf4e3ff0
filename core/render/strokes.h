/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/render/canvas.h"

/* Fills and outlines the drawing's strokes, from the back. The caller applies the drawing's own
 * opacity and blend mode. */
void ib_render_strokes(const IbDrawing *drawing, IbCanvas *canvas);
