/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* Crash recovery. GIMP kills the editor without warning when it quits, so for as long as this bar
 * exists, a scene with unsaved changes is kept as JSON in a file in `folder`. The bar shows only if
 * an earlier editor left such a file, and offers to restore it. */
GtkWidget *ib_recovery_bar_new(IbSession *session, const char *folder);
