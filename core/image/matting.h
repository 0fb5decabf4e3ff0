/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"

/* The marks of a picture without the ground that they are on, trimmed; NULL if there are none. Laid
 * on that ground again, they look as they did. */

/* Dust and grain are left behind. So is what lies beyond the paper's area, unless it is flat. */
IbPixels *ib_matte_from_paper(const IbPixels *pixels, const IbPaper *paper);

/* For a ground that is known exactly: it has a colour for each of the pixels, row by row. */
IbPixels *ib_matte_from_ground(const IbPixels *pixels, const IbColor *background);
