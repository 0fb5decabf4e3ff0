/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* Keeps the editor's scene and the image in step, without losing changes made in either. */

/* The window's `conflict_bar`, which is hidden until both sides have changes. */
GtkWidget *ib_conflict_bar_new(IbEditorWindow *editor);

/* Loads changes made to the image, or shows the conflict bar if the editor has changes too. Returns
 * whether the editor may now write to the image. See host.h for `thoroughly`. */
gboolean ib_window_sync(IbEditorWindow *editor, gboolean thoroughly);

/* Returns whether the scene is now saved, and shows any error. The user can cancel it until the
 * image begins to change. While the window is busy, the save is left pending. */
gboolean ib_window_save(IbEditorWindow *editor);

/* Asks about unsaved changes, and returns whether the window may close. While it is busy, the close
 * is left pending. */
gboolean ib_window_may_close(IbEditorWindow *editor);
