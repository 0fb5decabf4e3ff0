/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"

/* The colour that, laid over what is drawn, gives the ink at most of the spots (IbInkPixel,
 * borrowed). No colour if none differs from what is drawn.
 *
 * Where the spots are only partly covered, as along a thin line, `strength` picks among them, from
 * 0 for the faintest to 1. Ink that lies on one opaque colour all over is taken to be opaque. */
IbColor ib_ink_color(const GPtrArray *pixels, float tolerance, float strength);

/* How much of `color` lies on the spot: 0 for none or for other ink, 1 for a full coat. */
typedef struct {
  float amount;
  gboolean unknown; /* a coat would not show, as the spot has that colour already */
} IbInkCoverage;

IbInkCoverage ib_ink_coverage(const IbInkPixel *pixel, IbColor color, float tolerance);
