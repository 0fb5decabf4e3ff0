/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/pixels.h"

/* Returns new pixels under a map with no shear, with a box filter, so that a flip, or a shift or an
 * enlargement by whole pixels, makes no new colour. Returns NULL if nothing is left, or if the map
 * scales by more than IB_MOST_RESAMPLING either way. */
#define IB_MOST_RESAMPLING 8
IbPixels *ib_pixels_resample(const IbPixels *pixels, IbAffine map);
