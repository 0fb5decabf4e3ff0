/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"

/* Draws a sprite that has a flow as pixel art. It shows one key at a time, on that key's own grid:
 * the key is warped by whole pixels (shift-map.h), and what that leaves ragged is redrawn from the
 * patches of both keys (synthesis.h).
 *
 * Returns the picture, with one pixel for each cell of the grid, or NULL if none of it lies in
 * `frame`. `place` gets the transform from it to the frame. */
IbPixels *ib_pixel_flow_draw(const IbSprite *sprite, IbRect frame, IbAffine *place);
