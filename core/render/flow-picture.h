/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/render/canvas.h"

/* Draws a sprite whose lattices warp two whole opaque pictures. Nothing shows through those, so
 * each pixel is just a mix of one point of each key. The points are interpolated from a coarse
 * backward map (backward-map.h), which is much quicker than drawing every cell. */
void ib_render_picture_flow(const IbSprite *sprite, IbCanvas *canvas);
