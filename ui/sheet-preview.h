/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/image/pixels.h"

/* A sprite sheet with its cells outlined and all else dimmed, beside a close-up of the cell under
 * the pointer. That is at first the last cell, where an error in their size has added up most.
 * `pixels` may be NULL, and are not kept. */
GtkWidget *ib_sheet_preview_new(const IbPixels *pixels, IbRect canvas);

/* Takes a reference to the cells (IbRect). */
void ib_sheet_preview_set_cells(GtkWidget *widget, GArray *cells);
