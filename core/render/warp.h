/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/render/canvas.h"

/* Composites the cloth with its mesh's vertices moved. Each pixel of the canvas is drawn once by
 * patches that meet there, so translucent art shows no seams, and a cloth that has not moved comes
 * out exactly. With `pixel_art` nothing is filtered. */
void ib_render_warp(const IbWarp *warp, gboolean pixel_art, IbCanvas *canvas);
