/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* Make Frames and Export. GIMP works from the image as saved, and a thread waits for it, so that
 * the user can go on editing. The window's `is_busy` is set until the job is done. */

/* The window's `outcome_bar`, which shows a job's error or warnings until it is dismissed. */
GtkWidget *ib_outcome_bar_new(void);

/* Both save first. An export writes the window's `export_file`, for which the host's ask_export()
 * must have been called. */
void ib_window_make_frames(IbEditorWindow *editor);
void ib_window_export(IbEditorWindow *editor);
