/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"
#include "core/rig/limb-shape.h"

/* Decides which pixels of a flat drawing are a limb's, by a minimum cut whose scribbles are the
 * bones, as in LazyBrush (Sýkora, Dingliana and Collins 2009). limb-cost.h has the cost. The nodes
 * are superpixels: the parts into which a grid divides the regions and lines of the drawing. */

/* Returns the limb's part of the silhouette, over a rectangle that holds it; or NULL if its bones
 * are far from the art. */
IbMask *ib_limb_region(const IbFlatArt *art, const IbLimbShape *shape);
