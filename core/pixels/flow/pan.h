/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/image/texture.h"

/* How the ground of two opaque pictures moves from the first to the second, whatever moves over it.
 * A ground that stays put, or moves by whole pixels, does so exactly. */
IbSimilarity ib_estimate_pan(const IbTexture *const textures[2]);
