/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/image/texture.h"

/* The motion of the background from the first opaque picture to the second, in canvas pixels,
 * ignoring whatever moves over it. An exhaustive search for a shift is refined from coarse to fine
 * by Gauss-Newton steps. The result is exact for a background that is still or moves by whole
 * pixels.
 * Returns FALSE if no motion brings much of the two to agree. */
gboolean ib_estimate_pan(const IbTexture *const textures[2], IbSimilarity *found);
