/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/provenance/cell-grid.h"

/* The mean colours of a picture over a grid of cells, by which it is still known after it has been
 * moved, scaled, turned, flipped or converted. Each `map` here has no shear, and leads from the
 * picture as it was measured to the pixels as they are. */
typedef struct {
  IbRect rect;      /* that the cells divide: see ib_solid_bounds() */
  IbRect cells;     /* at the origin */
  IbColor values[]; /* row by row */
} IbCellMeans;

/* The rectangle round the pixels that have half the greatest alpha. Resampling hardly changes it.
 */
IbRect ib_solid_bounds(const IbPixels *pixels);

/* Free the result with g_free(). */
IbCellMeans *ib_cell_means_new(const IbPixels *pixels);

/* The share of the painted cells that the pixels still have, from 0 to 1. One that has only kept
 * its shape counts for IB_SHAPE_KEPT. Those that have left the canvas do not count. */
#define IB_SHAPE_KEPT 0.7f
float ib_cell_means_share_kept(const IbCellMeans *means, const IbPixels *pixels, IbAffine map,
                               IbRect canvas);
