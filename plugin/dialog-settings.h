/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimpui.h>

/* A column of controls bound to `config`: the common settings, then the rest in expanders. It has
 * only the settings that the procedure takes, and the export options of the chosen format. */
GtkWidget *ib_dialog_settings_new(GimpProcedureConfig *config);

/* Just the options of the export's format. */
GtkWidget *ib_dialog_file_options_new(GimpProcedureConfig *config);
