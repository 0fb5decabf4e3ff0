/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* What the in-betweens of one stroke must keep of its keys. Each of these measures by how much a
 * morph, as it is now set to blend, breaks a law. 0 is not at all. */

/* A line keeps its length: the share by which it is shorter halfway than the mean of its keys. */
float ib_morph_shrinkage(const IbMorph *morph);

/* The share of its length by which its edges differ between the keys. A line that only bends has
 * none. */
float ib_morph_stretch(const IbMorph *morph);

/* An outline stays as simple as its keys, and its area near theirs: the greatest share of that area
 * that turns inside out, or is lost or gained. */
float ib_morph_distortion(const IbMorph *morph);
