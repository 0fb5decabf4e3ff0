/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/layered-drawing.h"

/* A raw edge that comes into view looks like a tear. Returns the greatest length of one that shows
 * in any one place at the middle of the gap, as a share of the drawing's size. */
float ib_layered_drawing_exposure(const IbLayeredDrawing *drawing);
