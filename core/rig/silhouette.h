/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/pixels/flow/mask.h"

/* Tells the inside of a figure that is drawn in bare lines from the air round it, by trapped-ball
 * segmentation (Zhang and others 2009) at every size of ball at once. The air floods in from the
 * border and the figure out from its bones, widest passages first, so that the two meet where a
 * broken line's gap is narrowest. An area that lines enclose is inside, unless it is a gap between
 * limbs. */

/* Returns a new mask of the `lines` and what lies within them, or NULL if the `n` bones lie on the
 * lines and not between them. `trunk` runs up the body. An area with no bone may have gaps of twice
 * `gap` pixels in its outline, and the mask must have a margin that is wider than `gap`. */
IbMask *ib_fill_line_art(const IbMask *lines, int gap, const IbBone *bones, guint n,
                         const IbBone *trunk);

/* The share of the length of `n` bones that lies within a mask. */
float ib_share_of_bones(const IbMask *mask, const IbBone *bones, guint n);
