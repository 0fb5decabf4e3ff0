/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* Keeping the editor and the image in step, with the loss of neither's changes. */

/* The desk's `conflict_bar`. It is hidden until it is needed. */
GtkWidget *ib_conflict_bar_new(IbEditorWindow *editor);

/* Takes up changes made to the image, or asks if the editor has some too. Returns whether the
 * editor may now write to the image. See host.h for `thoroughly`. */
gboolean ib_window_sync(IbEditorWindow *editor, gboolean thoroughly);

/* Tells the user of any failure. While frames are being made, it is put off. */
gboolean ib_window_save(IbEditorWindow *editor);

/* Asks about unsaved work. Returns whether the window may close. That is put off likewise. */
gboolean ib_window_may_close(IbEditorWindow *editor);
