/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/model/snapshot.h"

/* A layer or a path in the cast list: its picture, its name, what it is taken for, and why. */
G_DECLARE_FINAL_TYPE(IbCastRow, ib_cast_row, IB, CAST_ROW, GtkListBoxRow)

/* What a row shows. The strings are plain text. */
typedef struct {
  const IbItem *item;
  gboolean is_path, is_used;
  const char *verdict, *reason;
  IbPixels *pixels;       /* for its picture, or NULL */
  const GPtrArray *paths; /* IbPath: for its picture, if there are no pixels */
} IbCastEntry;

GtkWidget *ib_cast_row_new(void);
void ib_cast_row_set(IbCastRow *self, IbRect canvas, IbCastEntry entry);

int ib_cast_row_id(IbCastRow *self);
gboolean ib_cast_row_is_path(IbCastRow *self);
const char *ib_cast_row_name(IbCastRow *self);

/* Opens a menu below the verdict. Clicking there, as anywhere in the row, activates the row. */
void ib_cast_row_pop_up(IbCastRow *self, GtkMenu *menu);
