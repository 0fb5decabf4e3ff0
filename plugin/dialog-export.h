/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plugin/dialog.h"

extern const IbDialogKind ib_export_dialog;

/* Shows that an export is done, with its warnings, one a line, until the user closes it. */
void ib_export_dialog_report(const char *title, const char *warnings);

/* Sets `file` to where this image was last exported, and returns TRUE. If it has not been exported,
 * sets `file` from the image's own name and the last format, so that another image's export is not
 * overwritten, and returns FALSE. */
gboolean ib_export_suggest_file(GimpProcedureConfig *config, GimpImage *image);
void ib_export_remember_file(GimpImage *image, const char *path);
