/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/options.h"
#include "core/geom/rect.h"

typedef struct {
  guint cell;    /* its index */
  IbRect source; /* the part of the frame that the cell holds */
} IbSheetFrame;

/* Where frames lie on a sprite sheet. */
typedef struct {
  IbRect frame, bounds; /* each at the origin */
  GArray *cells;        /* IbRect: where each picture lies, once they are arranged */
  GArray *frames;       /* IbSheetFrame */
  int extrusion;        /* pixels by which each cell's edges are repeated round it */
} IbSheet;

IbSheet *ib_sheet_new(IbRect frame);
void ib_sheet_free(IbSheet *sheet);

static inline IbRect *ib_sheet_cell(const IbSheet *sheet, guint index) {
  return &g_array_index(sheet->cells, IbRect, index);
}

/* Fails if a grid of that many whole frames would be too large. */
gboolean ib_sheet_check_grid(IbRect frame, guint frames, const IbExportOptions *options,
                             GError **error);

/* Places the cells, and sets the bounds. They go in a grid from the top left, or if the sheet is
 * `packed`, on shelves from the tallest down. Fails if the sheet would be too large. */
gboolean ib_sheet_arrange(IbSheet *sheet, const IbExportOptions *options, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSheet, ib_sheet_free)
