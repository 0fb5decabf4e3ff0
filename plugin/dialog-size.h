/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimpui.h>

#include "ui/previewer.h"

/* The row under an export's preview: the size that the file will have, and a check box that shows
 * a GIF's own colours. It has the previewer try each export that `config` describes. */
GtkWidget *ib_dialog_size_new(GimpProcedureConfig *config, IbPreviewer *previewer);

/* NULL says that the size is not known yet. */
void ib_dialog_size_show(GtkWidget *row, const IbTrialExport *trial);
