/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* GIMP kills the editor when it quits, and asks it nothing. So for as long as this bar lives,
 * unsaved work is kept as text in a file in `folder`. The bar shows only if an earlier editor left
 * such a file, and offers to restore it. */
GtkWidget *ib_recovery_bar_new(IbSession *session, const char *folder);
