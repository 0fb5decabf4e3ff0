/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"
#include "core/image/raster.h"

/* Difference matting: separates a drawing from its background. The functions return new trimmed
 * pixels, or NULL if there is only background. Composited over that background, the result looks
 * like the original. */

/* Dust and grain are dropped. So is anything outside the paper's area, unless the paper is flat. */
IbPixels *ib_matte_from_paper(const IbPixels *pixels, const IbPaper *paper);

/* For a background that is known exactly. It has a colour for each of the pixels, row by row. */
IbPixels *ib_matte_from_ground(const IbPixels *pixels, const IbColor *background);

/* For a drawing that has been found already, and may have the background's colours in places. It
 * lies within the background's rectangle, for each pixel of which `mask` is not 0 if it is there.
 */
IbPixels *ib_matte_from_mask(const IbPixels *pixels, const IbRaster *background,
                             const guint8 *mask);

/* For pixel art, which has no soft edges: gives each pixel of the matte that has any paint its
 * colour in `pixels` again. They have one format, and the matte, which may be NULL, is not shared.
 */
void ib_matte_harden(IbPixels *matte, const IbPixels *pixels);
