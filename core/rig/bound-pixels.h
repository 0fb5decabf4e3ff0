/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/binding.h"

/* A key's painted pieces, bound to the skeleton. It borrows the key. */
typedef struct IbBoundPixels IbBoundPixels;

IbBoundPixels *ib_bound_pixels_new(const IbBinder *binder, const IbKeyArt *key);
void ib_bound_pixels_free(IbBoundPixels *bound);

/* Appends each piece to the figure as a warped mesh in the skin's pose, from the back. The figure
 * borrows from `bound`. */
void ib_bound_pixels_pose(const IbBoundPixels *bound, const IbSkin *skin, IbFigure *figure);

void ib_bound_pixels_show_weights(const IbBoundPixels *bound, IbWeightsFunc show, gpointer data);
