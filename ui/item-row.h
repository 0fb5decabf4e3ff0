/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/model/snapshot.h"

/* A layer or a path in the cast list: its picture, its name, what it is taken for, and why. */
G_DECLARE_FINAL_TYPE(IbItemRow, ib_item_row, IB, ITEM_ROW, GtkListBoxRow)

/* What a row shows. The strings are plain text. */
typedef struct {
  const IbItem *item;
  gboolean is_path, is_used;
  const char *assignment, *reason;
  IbPixels *pixels;       /* for its picture, or NULL */
  const GPtrArray *paths; /* IbPath: for its picture, if there are no pixels */
} IbItemEntry;

GtkWidget *ib_item_row_new(void);
void ib_item_row_set(IbItemRow *self, IbRect canvas, IbItemEntry entry);

int ib_item_row_id(IbItemRow *self);
gboolean ib_item_row_is_path(IbItemRow *self);
const char *ib_item_row_name(IbItemRow *self);

/* Opens a menu below the verdict. Clicking there, as anywhere in the row, activates the row. */
void ib_item_row_pop_up(IbItemRow *self, GtkMenu *menu);
