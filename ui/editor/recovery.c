/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/recovery.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/edit/scene-json.h"
#include "core/export/process.h"
#include "ui/editor/controls.h"
#include "ui/labels.h"

/* Between these, a file's name has its process's id, ib_process_namespace() and a random number. */
#define PREFIX "unsaved-"
#define SUFFIX ".json"

enum {
  RESTORE = 1,
  DISCARD,
};

typedef struct {
  IbSession *session;
  char *folder, *path; /* `path` is this editor's own file */
  char *offered;       /* an earlier editor's file; or NULL */
  GtkWidget *label;
  IbWorker *writer;
  IbScene *last_written; /* NULL while the scene is saved */
  gboolean has_reported;

  /* After Restore, the text of the file and the scene that it replaced. Otherwise NULL. */
  char *restored;
  IbScene *replaced;
} Recovery;

typedef struct {
  const Recovery *recovery;
  IbPreparedScene *prepared; /* NULL removes the file */
  GError *error;
} WriteJob;

static void write_file(gpointer data) {
  WriteJob *job = data;
  if (!job->prepared) {
    g_remove(job->recovery->path);
    return;
  }
  g_autofree char *text = ib_scene_to_json(job->prepared);
  g_mkdir_with_parents(job->recovery->folder, 0700);
  g_file_set_contents(job->recovery->path, text, -1, &job->error);
}

static void on_written(gpointer data, gpointer recovery) {
  WriteJob *job = data;
  Recovery *self = recovery;
  if (!job->error || self->has_reported)
    return;
  self->has_reported = TRUE;
  g_prefix_error(&job->error, "%s\n",
                 _("No spare copy of unsaved work can be kept, so save before you quit GIMP."));
  ib_session_show_error(self->session, job->error);
}

static void free_write_job(gpointer data) {
  WriteJob *job = data;
  g_clear_pointer(&job->prepared, ib_prepared_unref);
  g_clear_error(&job->error);
  g_free(job);
}

/* Undoing Restore, as after restoring in the wrong image, puts the file back on offer. */
static void offer_again(GtkWidget *bar, Recovery *self) {
  g_autofree char *text = g_steal_pointer(&self->restored);
  g_clear_pointer(&self->replaced, ib_scene_unref);
  g_autoptr(GError) error = NULL;
  if (g_file_set_contents(self->offered, text, -1, &error))
    gtk_widget_show(bar);
  else
    ib_session_show_error(self->session, error);
}

static void on_change(GtkWidget *bar, IbChanges changes G_GNUC_UNUSED, IbSession *session) {
  Recovery *self = g_object_get_data(G_OBJECT(bar), "recovery");
  if (self && self->replaced == ib_session_scene(session))
    offer_again(bar, self);
  IbScene *scene = ib_history_is_saved(session->history) ? NULL : ib_session_scene(session);
  if (!self || scene == self->last_written ||
      (scene && !(session->prepared && session->prepared->scene == scene)))
    return;
  g_clear_pointer(&self->last_written, ib_scene_unref);
  self->last_written = scene ? ib_scene_ref(scene) : NULL;
  WriteJob job = {self, scene ? ib_prepared_ref(session->prepared) : NULL, NULL};
  ib_worker_submit(self->writer, g_memdup2(&job, sizeof job));
}

/* A process id from another sandbox cannot be checked, and each start of a Flatpak is a new
 * sandbox, so such files count as abandoned. */
static gboolean is_abandoned(const char *name) {
  g_autofree char *namespace = ib_process_namespace();
  return g_str_has_prefix(name, PREFIX) && g_str_has_suffix(name, SUFFIX) &&
         (!strstr(name, namespace) || ib_process_has_ended(name, PREFIX));
}

static void offer_latest(GtkWidget *bar, Recovery *self) {
  g_clear_pointer(&self->offered, g_free);
  g_autoptr(GDir) listing = g_dir_open(self->folder, 0, NULL);
  gint64 latest = 0;
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(self->folder, name, NULL);
    GStatBuf status;
    if (is_abandoned(name) && g_stat(path, &status) == 0 && status.st_mtime > latest) {
      latest = status.st_mtime;
      g_free(self->offered);
      self->offered = g_steal_pointer(&path);
    }
  }
  g_autoptr(GDateTime) moment = g_date_time_new_from_unix_local(latest);
  g_autofree char *when = g_date_time_format(moment, "%F %R");
  g_autofree char *text = g_strdup_printf(
      _("The editor was stopped with unsaved work, last changed %s. Restore it here?"), when);
  gtk_label_set_text(GTK_LABEL(self->label), text);
  gtk_widget_set_visible(bar, self->offered != NULL);
}

static gboolean restore(Recovery *self) {
  g_autoptr(GError) error = NULL;
  g_autofree char *text = NULL;
  gsize size = 0;
  if (!g_file_get_contents(self->offered, &text, &size, &error)) {
    ib_session_show_error(self->session, error);
    return FALSE;
  }
  g_autoptr(IbScene) before = ib_scene_ref(ib_session_scene(self->session));
  if (!ib_session_read_json(self->session, text, size))
    return FALSE;
  self->restored = g_steal_pointer(&text);
  self->replaced = g_steal_pointer(&before);
  return TRUE;
}

static void on_response(GtkWidget *bar, int choice, Recovery *self) {
  if (choice == DISCARD) {
    g_remove(self->offered);
    offer_latest(bar, self);
  } else if (restore(self)) {
    g_rename(self->offered, self->path);
    gtk_widget_hide(bar);
  }
}

static void recovery_free(gpointer data) {
  Recovery *self = data;
  ib_worker_free(self->writer);
  g_remove(self->path);
  g_clear_pointer(&self->last_written, ib_scene_unref);
  g_clear_pointer(&self->replaced, ib_scene_unref);
  g_free(self->restored);
  g_free(self->folder);
  g_free(self->path);
  g_free(self->offered);
  g_free(self);
}

static void on_destroy(GObject *bar) {
  g_object_set_data(bar, "recovery", NULL);
}

GtkWidget *ib_recovery_bar_new(IbSession *session, const char *folder) {
  static const IbJobKind writing = {write_file, on_written, free_write_job};
  g_autofree char *namespace = ib_process_namespace();
  g_autofree char *name =
      g_strdup_printf(PREFIX "%d-%s-%08x" SUFFIX, ib_process_id(), namespace, g_random_int());
  Recovery *self = g_new(Recovery, 1);
  *self = (Recovery){.session = session,
                     .folder = g_strdup(folder),
                     .path = g_build_filename(folder, name, NULL),
                     .label = ib_paragraph_new(""),
                     .writer = ib_worker_new(&writing, self)};

  GtkWidget *bar = GTK_WIDGET(ib_info_bar_new(GTK_MESSAGE_QUESTION, self->label));
  gtk_widget_set_tooltip_text(gtk_info_bar_add_button(GTK_INFO_BAR(bar), _("Di_scard"), DISCARD),
                              _("Delete that work for good"));
  gtk_widget_set_tooltip_text(gtk_info_bar_add_button(GTK_INFO_BAR(bar), _("_Restore"), RESTORE),
                              _("Replace the keys with those of that work"));
  g_object_set_data_full(G_OBJECT(bar), "recovery", self, recovery_free);
  g_signal_connect(bar, "destroy", G_CALLBACK(on_destroy), NULL);
  g_signal_connect(bar, "response", G_CALLBACK(on_response), self);
  ib_session_watch(session, G_CALLBACK(on_change), bar);
  offer_latest(bar, self);
  return bar;
}
