/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/output-job.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/controls.h"
#include "ui/editor/saving.h"

typedef struct {
  const IbHost *host;
  gboolean exports;

  char *warnings; /* NULL if it failed, or with no error if it was cancelled */
  GError *error;
} OutputJob;

static void free_job(gpointer data) {
  OutputJob *job = data;
  g_free(job->warnings);
  g_clear_error(&job->error);
  g_free(job);
}

static void run_job(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
                    GCancellable *cancellable G_GNUC_UNUSED) {
  OutputJob *job = data;
  const IbHost *host = job->host;
  job->warnings = (job->exports ? host->export : host->make_frames)(host->data, &job->error);
  g_task_return_boolean(task, TRUE);
}

/* Shows the text, or for NULL clears the message, unless an error is showing. */
static void set_status(IbEditorWindow *editor, const char *text) {
  if (editor->session->message_is_error)
    return;
  if (text)
    ib_session_inform(editor->session, "%s", text);
  else
    ib_session_clear_message(editor->session);
}

/* Cancels any pending close, so that the user can read the text. */
static void show_outcome(IbEditorWindow *editor, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  set_status(editor, NULL);
  ib_notice_bar_show(editor->outcome_bar, valid, TRUE);
  editor->close_pending = FALSE;
}

static void report_success(IbEditorWindow *editor, const char *done, const char *warnings) {
  g_autofree char *report = g_strjoin("\n", done, warnings, NULL);
  if (*warnings)
    show_outcome(editor, report);
  else
    set_status(editor, done);
}

static void report_export(IbEditorWindow *editor, const char *warnings) {
  g_autofree char *name = g_file_get_parse_name(editor->export_file);
  g_autofree char *done = g_strdup_printf(_("Exported “%s”."), name);
  report_success(editor, done, warnings);
}

static void on_job_done(GObject *source G_GNUC_UNUSED, GAsyncResult *task, gpointer data) {
  const OutputJob *job = g_task_get_task_data(G_TASK(task));
  IbEditorWindow *editor = data;
  editor->is_busy = FALSE;
  editor->close_pending &= job->warnings != NULL;
  if (job->error)
    show_outcome(editor, job->error->message);
  else if (!job->warnings)
    set_status(editor, _("Making the frames was canceled."));
  else if (job->exports)
    report_export(editor, job->warnings);
  else
    report_success(editor, _("The frames are open in GIMP, as a new image."), job->warnings);
  ib_session_notify(editor->session, IB_CHANGED_OPTIONS);
}

static void start(IbEditorWindow *editor, gboolean exports) {
  IbSession *session = editor->session;
  gtk_widget_hide(editor->outcome_bar);
  ib_session_go_to(session, session->time);
  if (!ib_window_save(editor))
    return;
  editor->is_busy = TRUE;
  ib_session_inform(session, _("You can go on editing while the frames are made."));
  ib_session_notify(session, IB_CHANGED_OPTIONS);

  OutputJob job = {.host = editor->host, .exports = exports};
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_job_done, editor);
  g_task_set_task_data(task, g_memdup2(&job, sizeof job), free_job);
  g_task_run_in_thread(task, run_job);
}

void ib_window_make_frames(IbEditorWindow *editor) {
  start(editor, FALSE);
}

void ib_window_export(IbEditorWindow *editor) {
  start(editor, TRUE);
}

GtkWidget *ib_outcome_bar_new(void) {
  GtkWidget *bar = ib_notice_bar_new();
  g_signal_connect(bar, "response", G_CALLBACK(gtk_widget_hide), NULL);
  return bar;
}
