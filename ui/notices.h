/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/model/report.h"

/* Warnings, each beside an icon, in a box that scrolls when they are many and hides when there are
 * none. */
G_DECLARE_FINAL_TYPE(IbNotices, ib_notices, IB, NOTICES, GtkScrolledWindow)

/* It scrolls when it would be taller than that many pixels. */
GtkWidget *ib_notices_new(int greatest_height);

/* The error goes first. Either may be NULL. */
void ib_notices_set(IbNotices *self, const char *error, const IbWarnings *warnings);
