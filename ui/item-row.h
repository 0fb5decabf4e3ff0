/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/model/snapshot.h"

/* One row of the item list: a layer's or path's thumbnail and name, what it is assigned to (a role
 * such as "Key 2", or its owner), and the reason. */
G_DECLARE_FINAL_TYPE(IbItemRow, ib_item_row, IB, ITEM_ROW, GtkListBoxRow)

/* What a row shows. The strings are plain text. */
typedef struct {
  const IbItem *item;
  gboolean is_path, is_used;
  const char *assignment, *reason;
  const char *section;    /* the heading over each run of rows that have it; or NULL */
  IbPixels *pixels;       /* for the thumbnail; or NULL */
  const GPtrArray *paths; /* IbPath: for the thumbnail, if there are no pixels */
} IbItemEntry;

GtkWidget *ib_item_row_new(void);
void ib_item_row_set(IbItemRow *self, IbRect canvas, IbItemEntry entry);

int ib_item_row_id(IbItemRow *self);
gboolean ib_item_row_is_path(IbItemRow *self);
const char *ib_item_row_name(IbItemRow *self);
const char *ib_item_row_section(IbItemRow *self);

/* Opens a menu below the row's button. A click anywhere in the row activates the row. */
void ib_item_row_pop_up(IbItemRow *self, GtkMenu *menu);
