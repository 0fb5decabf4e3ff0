/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/render/canvas.h"

/* Composites a textured mesh with its vertices moved, by scan-converting each patch. It is drawn in
 * Normal mode, as its own is left to the compositor. Neighbouring patches never share a pixel or
 * miss one, so translucent art shows no seams. A mesh that has not moved is copied exactly, and one
 * that its transform shrinks is filtered. With `pixel_art` nothing is filtered. */
void ib_render_warp(const IbWarp *warp, gboolean pixel_art, IbCanvas *canvas);
