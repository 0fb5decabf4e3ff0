/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/read/classify/correction.h"

/* Lists each top-level layer's role and each path's owner, top first as GIMP does, with a menu on
 * each to correct it. */
G_DECLARE_FINAL_TYPE(IbItemList, ib_item_list, IB, ITEM_LIST, GtkListBox)

/* The list does not change until it is given the corrected cast. */
typedef void (*IbCorrectionFunc)(IbCorrection correction, gpointer data);

GtkWidget *ib_item_list_new(IbCorrectionFunc on_correction, gpointer data);

/* Every cast must be of the same items, whatever their names. It is not kept. */
void ib_item_list_set(IbItemList *self, const IbClassification *classes);
