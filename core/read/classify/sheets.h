/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/sheet-grid.h"
#include "core/read/classify/classification.h"

/* A sprite sheet is often built with a layer for each cell or row. Those layers are alike and
 * numbered, just as keys are, so no link between two of them can tell. Only the whole picture does:
 * its sprites stand on a grid that fills the canvas. */

/* The layout of all that the image shows, which is what Slice Sprite Sheet would cut up. */
IbSheetLayout ib_snapshot_sheet_layout(const IbSnapshot *image);

/* `layers` are two or more painted and visible IbClassifiedLayer. Returns whether they are cells of
 * such a sheet: many different sprites on a grid, with nothing behind them. */
gboolean ib_layers_are_sheet(const IbClassification *classes, const GPtrArray *layers);

/* Where one track's painted layers lie. */
typedef struct {
  gboolean is_stacked; /* half or more lie on an earlier one, as keys do and cells never */
  gsize area;          /* of the bounds of the others, in square pixels */
  IbRect bounds;       /* of all */
} IbSpread;

IbSpread ib_layers_spread(const IbClassification *classes, const GPtrArray *layers);

/* Whether such layers are laid out row by row or column by column, as windows are on a house. A
 * thing that moves through those places would go round them, and not jump back to start a row. */
gboolean ib_layers_lie_in_rows(const GPtrArray *layers);

/* Whether three or more lie in turn in the first square cells of a canvas that is one cell thick.
 */
gboolean ib_layers_lie_in_strip(const GPtrArray *layers, IbRect canvas);

/* Whether two painted layers lie side by side at one height. */
gboolean ib_layers_are_level(const IbClassifiedLayer *a, const IbClassifiedLayer *b);
