/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/sheet.h"

/* The colour that, laid over what is drawn, gives the ink at most of the spots (IbSpot, borrowed).
 * No colour if none differs from what is drawn.
 *
 * Where the spots are only partly covered, as along a thin line, `strength` picks among them, from
 * 0 for the faintest to 1. Ink that lies on one opaque colour all over is taken to be opaque. */
IbColor ib_ink_color(const GPtrArray *spots, float tolerance, float strength);

/* How much of `color` lies on the spot: 0 for none or for other ink, 1 for a full coat. */
typedef struct {
  float amount;
  gboolean blind; /* a coat would not show, as the spot has that colour already */
} IbShare;

IbShare ib_ink_share(const IbSpot *spot, IbColor color, float tolerance);
