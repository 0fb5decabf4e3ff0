/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line.h"
#include "core/rig/flat-art.h"

/* Finds the outline of a limb in a flat drawing, also where it lies against the body or over it.
 * Rays are cast from the limb's bones to both sides and round its tip, and dynamic programming
 * picks one point on each: the smoothest contour that follows the silhouette, the outside of a line
 * or a change of colour, and that keeps to the limb's thickness where there is none of those. */

/* Half the thickness, in pixels, of the art along a bone. `others` has the bones (IbBone) of the
 * rest of the figure, whose art the limb avoids unless an edge shows that it lies over them. */
float ib_limb_radius(const IbFlatArt *art, const IbBone *bone, const GArray *others);

/* Returns a new closed line round `n` bones that follow one another, which crosses the first at its
 * head. `radii` has the radius of each. */
IbLine *ib_limb_contour(const IbFlatArt *art, const IbBone *bones, const float *radii, guint n,
                        const GArray *others);
