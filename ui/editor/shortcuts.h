/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Opens a window that lists the keys of all tools and commands. */
void ib_show_shortcuts(GtkWindow *parent);
