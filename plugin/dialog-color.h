/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimpui.h>

/* A button for a colour setting, which shows `fallback` (as CSS) while the setting is unset. Given
 * a `check` box, the setting is none, that is, transparent, unless the box is ticked, and picking a
 * colour ticks it. */
GtkWidget *ib_dialog_color_new(GimpProcedureConfig *config, const char *name, const char *title,
                               const char *fallback, GtkWidget *check);
