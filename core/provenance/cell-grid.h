/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/pixels.h"

/* A picture reduced to equal cells by a box filter. Cells need not end on whole pixels. */
typedef struct {
  IbRect cells;     /* at the origin: the numbers of columns and rows */
  IbColor *means;   /* linear sRGB, with every channel kept between 0 and 1 */
  float *contrasts; /* the greatest difference in any channel between two pixels of the cell */
} IbCellGrid;

/* The columns and rows that divide a canvas into at most about `most` cells, none smaller than
 * `least_side` pixels unless the canvas is. */
IbRect ib_cells_for(IbRect canvas, int most, int least_side);

/* The transform from cell coordinates to the pixels of the canvas that they divide. */
IbAffine ib_cells_onto(IbRect cells, IbRect canvas);

/* Every cell starts transparent. */
IbCellGrid *ib_cell_grid_new(IbRect cells);
void ib_cell_grid_free(IbCellGrid *grid);

/* `placement` takes cells to pixels, and must keep their sides along the axes. Whatever lies
 * outside `area` counts as transparent in the means. `pixels` may be NULL. */
IbCellGrid *ib_cell_grid_measure(const IbPixels *pixels, IbRect area, IbRect cells,
                                 IbAffine placement);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCellGrid, ib_cell_grid_free)
