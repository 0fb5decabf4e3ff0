/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* Finds the cells of a sprite sheet. Its ground is transparent, or else the colour of its top left
 * pixel. Along each axis, the cell size is the one that gives the most rows or columns of sprites
 * while its cuts cross almost none, and while the projection of the sprites repeats at that step.
 */

typedef struct IbSheetGrid IbSheetGrid;

/* `pixels` may be NULL, and need not cover the canvas. */
IbSheetGrid *ib_sheet_grid_new(const IbPixels *pixels, IbRect canvas);
void ib_sheet_grid_free(IbSheetGrid *sheet);

/* Replaces a `width` or `height` of 0 by that of the grid's cells, which is the canvas's if there
 * is just one column or row. */
void ib_sheet_grid_find_cell_size(const IbSheetGrid *sheet, int *width, int *height);

/* A new array of the cells (IbRect) of that size that have more than ground in them, in reading
 * order. Those at the right and the bottom may reach past the canvas. */
GArray *ib_sheet_grid_list_cells(const IbSheetGrid *sheet, int width, int height);

typedef struct {
  guint sprites;     /* 0 if the picture is no sheet */
  int width, height; /* of a cell */
} IbSheetLayout;

/* Almost any picture fits some grid. This has sprites only if it is plainly a sheet: there are
 * several, and they mostly fill cells that are roughly square. `pixels` may be NULL. */
IbSheetLayout ib_sheet_layout_of(const IbPixels *pixels, IbRect canvas);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSheetGrid, ib_sheet_grid_free)
