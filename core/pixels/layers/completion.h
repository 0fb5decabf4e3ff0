/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/raster.h"
#include "core/pixels/flow/mask.h"

/* A picture of which a part is hidden. The two cover the same pixels. */
typedef struct {
  const IbRaster *colors;
  const IbMask *hidden;
} IbPartlyHidden;

/* Amodal completion: returns a new raster of the picture with its hidden part filled in. A pixel is
 * copied from the other picture, to which `map` leads, if that shows it and agrees with this one at
 * the edge of the hidden part. Otherwise it continues the nearest colour, which may be none,
 * for up to `reach` pixels. */
IbRaster *ib_complete(IbPartlyHidden picture, IbPartlyHidden other, IbAffine map, float reach);
