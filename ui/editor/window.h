/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/canvas-view.h"
#include "ui/editor/host.h"

/* The open editor, as its commands see it. */
typedef struct {
  const IbHost *host;
  IbSession *session;
  GtkWindow *window;
  IbCanvasView *canvas_view;
  GtkWidget *conflict;            /* the bar that asks which side's changes stay in the image */
  GtkWidget *outcome;             /* the bar that tells what went wrong in making frames */
  GFile *export_file, *text_file; /* those that the user last chose; or NULL */
  gboolean is_orphan;             /* the image has been closed */
  gboolean is_asking;             /* a dialog is open, so the work must stay as it is */
  gboolean is_making;             /* another thread is in the host, so nothing else may call it */
  gboolean owes_save, owes_close; /* the user asked for these meanwhile */
  gboolean owes_look;             /* the user came back to the window meanwhile */
  gboolean is_past_limit;         /* the image was, when it was last read */
} IbEditorWindow;

/* Runs a dialog, and returns its response. */
static inline int ib_window_ask(IbEditorWindow *editor, GtkWidget *dialog) {
  editor->is_asking = TRUE;
  int response = gtk_dialog_run(GTK_DIALOG(dialog));
  editor->is_asking = FALSE;
  return response;
}

static inline gboolean ib_window_is_saved(const IbEditorWindow *editor) {
  return ib_history_is_saved(editor->session->history) && !editor->is_orphan;
}
