/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"
#include "core/rig/flat-art.h"
#include "core/rig/limb-shape.h"

/* Decides which pixels are a limb's. Each region of one colour goes whole to the limb or to the
 * body, so that the cut runs along drawn edges. The contour only divides a region that both share,
 * such as a sleeve and its coat. Lines go with the regions that they bound. */

/* The rectangle in which the limb's regions may lie. */
IbRect ib_limb_window(const IbFlatArt *art, const IbLimbShape *shape);

/* Returns the limb's part of the silhouette, over a rectangle that holds it. `within` is the
 * contour, filled over that window. */
IbMask *ib_limb_region(const IbFlatArt *art, const IbLimbShape *shape, const IbCoverage *within);
