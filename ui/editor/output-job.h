/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* Make Frames and Export. GIMP works from the image as saved, and a thread waits for it, so that
 * the user can go on editing. The desk's `is_busy` is set until it is done. */

/* The desk's `outcome_bar`, which tells of a failure or of warnings until it is dismissed. */
GtkWidget *ib_outcome_bar_new(void);

/* Says that frames are being made, for as long as they are. */
GtkWidget *ib_busy_label_new(IbEditorWindow *editor);

/* Both save first. The second writes the desk's `export_file`, which the host has asked about. */
void ib_window_make_frames(IbEditorWindow *editor);
void ib_window_export(IbEditorWindow *editor);
