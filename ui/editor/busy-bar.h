/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* A progress bar and a Cancel button, which show only while the window is busy. */
GtkWidget *ib_busy_bar_new(IbEditorWindow *editor);

/* Calls `work` on a thread, and returns when that has. Meanwhile the window is drawn, and shows
 * `text` if it takes long. Clicks and keys are held back until afterwards, so nothing can change
 * the scene. Unless `cancellable` is NULL, the Cancel button and Escape cancel it. */
void ib_window_wait_for(IbEditorWindow *editor, const char *text, GCancellable *cancellable,
                        void (*work)(gpointer data), gpointer data);
