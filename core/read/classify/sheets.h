/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/sheet-grid.h"
#include "core/read/classify/classification.h"

/* A sprite sheet is often built with a layer for each cell or row. Those layers are alike and
 * numbered, just as keys are, so no link between two of them can tell. Only the whole picture does:
 * its sprites stand on a grid that fills the canvas. */

/* The layout of all that the image shows, which is what Slice Sprite Sheet would cut up. */
IbSheetLayout ib_snapshot_sheet_layout(const IbSnapshot *image);

typedef enum {
  IB_SHEET_UNLIKELY,
  IB_SHEET_POSSIBLE, /* the layers lie as cells do, but might be one thing that travels */
  IB_SHEET_LIKELY,   /* they are many different sprites on a grid, with nothing behind them */
} IbSheetOdds;

/* `tracks` are arrays of two or more painted and visible IbClassifiedLayer, bottom first. Returns
 * the odds that they are a sheet's cells, and not keys. */
IbSheetOdds ib_sheet_odds(const IbClassification *classes, const GPtrArray *tracks);

/* Whether such layers are laid out row by row or column by column, as windows are on a house. A
 * thing that moves through those places would go round them, and not jump back to start a row. */
gboolean ib_layers_lie_in_rows(const GPtrArray *layers);
