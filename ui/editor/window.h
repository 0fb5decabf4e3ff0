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
  GtkWidget *track_list;
  GtkWidget *conflict_bar;        /* asks which side's changes stay in the image */
  GtkWidget *outcome_bar;         /* shows an output job's error or warnings */
  GFile *export_file, *text_file; /* those that the user last chose; or NULL */
  int shown_track, last_track; /* the ids of the active track, and of the last that was no camera */
  double rest_time;            /* where the playhead was when the tool was picked */
  gboolean image_is_closed;    /* so that saving makes a new one */
  const char *waiting_text;    /* says what ib_window_wait_for() is waiting for; or NULL */
  GCancellable *cancellable;   /* stops that; or NULL */
  GtkWidget *cancel_button;
  gboolean has_dialog;                  /* a dialog is open, so the scene must not change */
  gboolean is_busy;                     /* an output job is using the host, so nothing else may */
  gboolean save_pending, close_pending; /* requested while busy */
  gboolean sync_pending;                /* the window got the focus while busy */
  gboolean is_past_limit;               /* the image was past a limit when last read */
} IbEditorWindow;

/* Runs a dialog, and returns its response. */
static inline int ib_window_run_dialog(IbEditorWindow *editor, GtkWidget *dialog) {
  editor->has_dialog = TRUE;
  int response = gtk_dialog_run(GTK_DIALOG(dialog));
  editor->has_dialog = FALSE;
  return response;
}

static inline gboolean ib_window_is_saved(const IbEditorWindow *editor) {
  return ib_history_is_saved(editor->session->history) && !editor->image_is_closed;
}
