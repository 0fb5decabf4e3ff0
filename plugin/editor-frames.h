/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimpui.h>

#include "plugin/progress-link.h"

/* The editor's Make Frames and Export, which call the procedures that a script would, with the
 * image's settings as their arguments. */

/* Opens a new image of the frames. Returns what ib_editor_export() does. */
char *ib_editor_make_frames(GimpImage *image, IbProgressLink *link, GError **error);

/* An export's file and options, which last from one export to the next. */
GimpProcedureConfig *ib_editor_export_config_new(void);

/* Sets the file, and asks about replacing it and for its format's options. FALSE if the user
 * cancels, or has been told why the file will not do. */
gboolean ib_editor_ask_export(GimpProcedureConfig *config, GFile *file, GtkWindow *parent);

/* Returns the warnings, one a line. NULL if it fails, or with no error if it is cancelled. */
char *ib_editor_export(GimpProcedureConfig *config, GimpImage *image, IbProgressLink *link,
                       GError **error);
