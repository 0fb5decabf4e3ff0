/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimpui.h>

/* The controls that together set `file`, which must have a value. The format follows the name's
 * extension, and changes it. */
typedef struct {
  GtkWidget *name, *folder, *format;
} IbFileControls;

IbFileControls ib_dialog_file_new(GimpProcedureConfig *config);
