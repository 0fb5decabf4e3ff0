/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/read/classify/correction.h"

/* Lists each top-level layer's role and each path's owner, top first as GIMP does, with a menu on
 * each to correct it. */
G_DECLARE_FINAL_TYPE(IbItemList, ib_item_list, IB, ITEM_LIST, GtkListBox)

/* Called when the user picks a correction. The list does not change until ib_item_list_set() gives
 * it the new classification. */
typedef void (*IbCorrectionFunc)(IbCorrection correction, gpointer data);

GtkWidget *ib_item_list_new(IbCorrectionFunc on_correction, gpointer data);

/* Each call must classify the same items, though their names may differ. The list keeps no
 * reference to `classes`. */
void ib_item_list_set(IbItemList *self, const IbClassification *classes);
