/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/render/canvas.h"

/* Draws a sprite that has a flow, as an image morph: both sources are warped to the same
 * intermediate shape (posed-lattice.h), cross-faded with a weight for each pixel, and composited.
 */
void ib_render_flow(const IbSprite *sprite, IbCanvas *canvas);
