/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/output-job.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/controls.h"
#include "ui/editor/saving.h"
#include "ui/labels.h"

typedef struct {
  const IbHost *host;
  gboolean exports;

  gboolean is_done; /* if not, and there is no error, it was cancelled */
  char *warnings;
  GError *error;
} Making;

static void free_making(gpointer data) {
  Making *job = data;
  g_free(job->warnings);
  g_clear_error(&job->error);
  g_free(job);
}

static void make(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
                 GCancellable *cancellable G_GNUC_UNUSED) {
  Making *job = data;
  const IbHost *host = job->host;
  job->warnings = (job->exports ? host->export : host->make_frames)(host->data, &job->error);
  job->is_done = job->warnings != NULL;
  g_task_return_boolean(task, TRUE);
}

/* An error that the user met meanwhile stays. `text` may be NULL. */
static void mention(IbEditorWindow *editor, const char *text) {
  if (editor->session->message_is_error)
    return;
  if (text)
    ib_session_say(editor->session, "%s", text);
  else
    ib_session_hush(editor->session);
}

/* A window that was to close stays open, so that this can be read. */
static void show_outcome(IbEditorWindow *editor, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  mention(editor, NULL);
  ib_notice_bar_show(editor->outcome, valid, TRUE);
  editor->owes_close = FALSE;
}

static void tell_of_success(IbEditorWindow *editor, const char *done, const char *warnings) {
  g_autofree char *report = g_strjoin("\n", done, warnings, NULL);
  if (*warnings)
    show_outcome(editor, report);
  else
    mention(editor, done);
}

static void tell_of_export(IbEditorWindow *editor, const char *warnings) {
  g_autofree char *name = g_file_get_parse_name(editor->export_file);
  g_autofree char *done = g_strdup_printf(_("Exported “%s”."), name);
  tell_of_success(editor, done, warnings);
}

static void on_made(GObject *source G_GNUC_UNUSED, GAsyncResult *task, gpointer data) {
  const Making *job = g_task_get_task_data(G_TASK(task));
  IbEditorWindow *editor = data;
  editor->is_making = FALSE;
  editor->owes_close &= job->is_done;
  if (job->error)
    show_outcome(editor, job->error->message);
  else if (!job->is_done)
    mention(editor, _("Making the frames was canceled."));
  else if (job->exports)
    tell_of_export(editor, job->warnings);
  else
    tell_of_success(editor, _("The frames are open in GIMP, as a new image."), job->warnings);
  ib_session_tell(editor->session, IB_CHANGED_OPTIONS);
}

static void start(IbEditorWindow *editor, gboolean exports) {
  IbSession *session = editor->session;
  gtk_widget_hide(editor->outcome);
  ib_session_go_to(session, session->time);
  if (!ib_window_save(editor))
    return;
  editor->is_making = TRUE;
  ib_session_say(session, _("GIMP's image window shows the progress, and has a Cancel button."));
  ib_session_tell(session, IB_CHANGED_OPTIONS);

  Making job = {.host = editor->host, .exports = exports};
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_made, editor);
  g_task_set_task_data(task, g_memdup2(&job, sizeof job), free_making);
  g_task_run_in_thread(task, make);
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

static void follow_making(GtkWidget *label, IbChanges changes) {
  IbEditorWindow *editor = g_object_get_data(G_OBJECT(label), "desk");
  /* Whoever goes on editing no longer means to close. */
  if (editor->is_making && (changes & IB_CHANGED_SCENE))
    editor->owes_close = FALSE;
  ib_label_show(label, editor->is_making ? _("Making frames…") : "");
}

GtkWidget *ib_making_label_new(IbEditorWindow *editor) {
  GtkWidget *label = ib_line_label_new(NULL);
  g_object_set(label, "xalign", 1.0, "hexpand", TRUE, "margin-end", 8, NULL);
  g_object_set_data(G_OBJECT(label), "desk", editor);
  ib_session_watch(editor->session, G_CALLBACK(follow_making), label);
  return label;
}
