/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/making.h"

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
static void mention(IbDesk *desk, const char *text) {
  if (desk->session->message_is_error)
    return;
  if (text)
    ib_session_say(desk->session, "%s", text);
  else
    ib_session_hush(desk->session);
}

/* A window that was to close stays open, so that this can be read. */
static void show_outcome(IbDesk *desk, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  mention(desk, NULL);
  ib_notice_bar_show(desk->outcome, valid, TRUE);
  desk->owes_close = FALSE;
}

static void tell_of_success(IbDesk *desk, const char *done, const char *warnings) {
  g_autofree char *report = g_strjoin("\n", done, warnings, NULL);
  if (*warnings)
    show_outcome(desk, report);
  else
    mention(desk, done);
}

static void tell_of_export(IbDesk *desk, const char *warnings) {
  g_autofree char *name = g_file_get_parse_name(desk->export_file);
  g_autofree char *done = g_strdup_printf(_("Exported “%s”."), name);
  tell_of_success(desk, done, warnings);
}

static void on_made(GObject *source G_GNUC_UNUSED, GAsyncResult *task, gpointer data) {
  const Making *job = g_task_get_task_data(G_TASK(task));
  IbDesk *desk = data;
  desk->is_making = FALSE;
  desk->owes_close &= job->is_done;
  if (job->error)
    show_outcome(desk, job->error->message);
  else if (!job->is_done)
    mention(desk, _("Making the frames was canceled."));
  else if (job->exports)
    tell_of_export(desk, job->warnings);
  else
    tell_of_success(desk, _("The frames are open in GIMP, as a new image."), job->warnings);
  ib_session_tell(desk->session, IB_CHANGED_OPTIONS);
}

static void start(IbDesk *desk, gboolean exports) {
  IbSession *session = desk->session;
  gtk_widget_hide(desk->outcome);
  ib_session_go_to(session, session->time);
  if (!ib_desk_save(desk))
    return;
  desk->is_making = TRUE;
  ib_session_say(session, _("GIMP's image window shows the progress, and has a Cancel button."));
  ib_session_tell(session, IB_CHANGED_OPTIONS);

  Making job = {.host = desk->host, .exports = exports};
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_made, desk);
  g_task_set_task_data(task, g_memdup2(&job, sizeof job), free_making);
  g_task_run_in_thread(task, make);
}

void ib_desk_make_frames(IbDesk *desk) {
  start(desk, FALSE);
}

void ib_desk_export(IbDesk *desk) {
  start(desk, TRUE);
}

GtkWidget *ib_outcome_bar_new(void) {
  GtkWidget *bar = ib_notice_bar_new();
  g_signal_connect(bar, "response", G_CALLBACK(gtk_widget_hide), NULL);
  return bar;
}

static void follow_making(GtkWidget *label, IbChanges changes) {
  IbDesk *desk = g_object_get_data(G_OBJECT(label), "desk");
  /* Whoever goes on editing no longer means to close. */
  if (desk->is_making && (changes & IB_CHANGED_WORK))
    desk->owes_close = FALSE;
  ib_label_show(label, desk->is_making ? _("Making frames…") : "");
}

GtkWidget *ib_making_label_new(IbDesk *desk) {
  GtkWidget *label = ib_line_label_new(NULL);
  g_object_set(label, "xalign", 1.0, "hexpand", TRUE, "margin-end", 8, NULL);
  g_object_set_data(G_OBJECT(label), "desk", desk);
  ib_session_watch(desk->session, G_CALLBACK(follow_making), label);
  return label;
}
