/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/saving.h"

#include <glib/gi18n-lib.h>

#include "core/edit/open.h"
#include "core/read/write.h"
#include "ui/editor/busy-bar.h"
#include "ui/editor/controls.h"
#include "ui/labels.h"

enum {
  KEEP_EDITORS = 1,
  KEEP_GIMPS,
};

/* A call that may take long, with its arguments and results. */
typedef struct {
  const IbHost *host;
  gboolean thoroughly;
  GCancellable *cancellable;
  const IbScene *scene;
  IbSnapshot *image;
  char *document;
  gboolean is_saved;
  GError **error;
} Call;

static void call_read_changes(gpointer data) {
  Call *call = data;
  call->image =
      call->host->read_changes(call->host->data, call->thoroughly, call->cancellable, call->error);
}

static void call_write(gpointer data) {
  Call *call = data;
  call->image = ib_write_scene(call->scene, &call->document, call->error);
}

static void call_save(gpointer data) {
  Call *call = data;
  call->is_saved =
      call->host->save(call->host->data, call->scene, call->image, call->document, call->error);
}

static IbSnapshot *read_changes(IbEditorWindow *editor, gboolean thoroughly,
                                GCancellable *cancellable, GError **error) {
  Call call = {editor->host, thoroughly, cancellable, .error = error};
  ib_window_wait_for(editor, _("Reading the image…"), cancellable, call_read_changes, &call);
  return call.image;
}

static gboolean load(IbEditorWindow *editor, IbSnapshot *image) {
  g_autoptr(GError) error = NULL;
  g_autoptr(IbScene) scene = ib_scene_open(image, &error);
  if (!scene) {
    ib_session_show_error(editor->session, error);
    return FALSE;
  }
  editor->host->start_from(editor->host->data, image);
  ib_session_load(editor->session, scene);
  gtk_widget_hide(editor->conflict_bar);
  return TRUE;
}

static void on_image_closed(IbEditorWindow *editor) {
  g_autoptr(GError) error = NULL;
  ib_fail(&error, IB_ERROR_HOST,
          _("The image has been closed. Save puts this animation in a new image."));
  editor->image_is_closed = TRUE;
  gtk_widget_hide(editor->conflict_bar);
  ib_session_show_error(editor->session, error);
  ib_session_notify(editor->session, IB_CHANGED_OPTIONS);
}

static void sync_settings(IbEditorWindow *editor) {
  IbSettingsChange change;
  if (!editor->host->read_settings(editor->host->data, &change))
    return;
  ib_canvas_view_finish(editor->canvas_view);
  ib_session_change_settings(editor->session, &change);
  ib_session_inform(editor->session, _("The changes made in GIMP have been read."));
}

static gboolean sync_image(IbEditorWindow *editor, gboolean thoroughly, GCancellable *cancellable) {
  if (!editor->image_is_closed && !editor->host->is_open(editor->host->data))
    on_image_closed(editor);
  if (editor->image_is_closed)
    return TRUE;
  sync_settings(editor);
  g_autoptr(GError) error = NULL;
  g_autoptr(IbSnapshot) image = read_changes(editor, thoroughly, cancellable, &error);
  if (!image && g_cancellable_is_cancelled(cancellable))
    return FALSE;
  if (error) {
    editor->is_past_limit = TRUE;
    gtk_widget_hide(editor->conflict_bar);
    ib_session_show_error(editor->session, error);
    return FALSE;
  }
  if (editor->is_past_limit && (image || thoroughly)) {
    editor->is_past_limit = FALSE;
    ib_session_clear_message(editor->session);
  }
  if (!image) {
    if (thoroughly)
      gtk_widget_hide(editor->conflict_bar);
    return TRUE;
  }
  ib_canvas_view_finish(editor->canvas_view);
  if (!ib_window_is_saved(editor)) {
    gtk_widget_show(editor->conflict_bar);
    return FALSE;
  }
  if (!load(editor, image))
    return FALSE;
  ib_session_inform(editor->session, _("The changes made in GIMP have been read."));
  return TRUE;
}

gboolean ib_window_sync(IbEditorWindow *editor, gboolean thoroughly) {
  return sync_image(editor, thoroughly, NULL);
}

/* The image is changed only in the last step. GIMP has no way to take half of that back, so it
 * cannot be cancelled. */
static gboolean write_scene(IbEditorWindow *editor, GCancellable *cancellable) {
  g_autoptr(GError) error = NULL;
  Call call = {editor->host, .scene = ib_session_scene(editor->session), .error = &error};
  ib_window_wait_for(editor, _("Saving…"), cancellable, call_write, &call);
  g_autoptr(IbSnapshot) items = call.image;
  g_autofree char *document = call.document;
  if (g_cancellable_is_cancelled(cancellable))
    return FALSE;
  if (items && document)
    ib_window_wait_for(editor, _("Saving…"), NULL, call_save, &call);
  if (!call.is_saved) {
    ib_session_show_error(editor->session, error);
    return FALSE;
  }
  editor->image_is_closed = FALSE;
  ib_history_mark_saved(editor->session->history);
  ib_session_notify(editor->session, IB_CHANGED_OPTIONS);
  return TRUE;
}

gboolean ib_window_save(IbEditorWindow *editor) {
  editor->save_pending = editor->is_busy;
  if (editor->save_pending) {
    ib_session_inform(editor->session, _("The keys will be saved when GIMP has made the frames."));
    return FALSE;
  }
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  gboolean is_saved = sync_image(editor, TRUE, cancellable) &&
                      (ib_window_is_saved(editor) || write_scene(editor, cancellable));
  if (g_cancellable_is_cancelled(cancellable)) {
    editor->close_pending = FALSE;
    ib_session_inform(editor->session, _("Saving was canceled, and the image is as it was."));
    return FALSE;
  }
  if (!is_saved)
    return FALSE;
  ib_session_inform(editor->session, _("The keys are saved in the image, as layers and paths. Save "
                                       "the image in GIMP to keep them."));
  return TRUE;
}

/* The version that the user did not choose is first opened as a new image, so nothing is lost. */
static void resolve_conflict(GtkInfoBar *bar G_GNUC_UNUSED, int choice, IbEditorWindow *editor) {
  const IbHost *host = editor->host;
  g_autoptr(GError) error = NULL;
  if (ib_window_sync(editor, TRUE) || !gtk_widget_get_visible(editor->conflict_bar))
    return;
  if (!host->open_copy(host->data, choice == KEEP_GIMPS ? ib_session_scene(editor->session) : NULL,
                       &error)) {
    ib_session_show_error(editor->session, error);
    return;
  }
  if (choice == KEEP_EDITORS && !write_scene(editor, NULL))
    return;
  /* The image is read again, as saving keeps whatever was painted in GIMP on the remaining
   * layers. */
  host->start_from(host->data, NULL);
  g_autoptr(IbSnapshot) image = read_changes(editor, TRUE, NULL, NULL);
  if (image && load(editor, image))
    ib_session_inform(editor->session, _("The other version is open in GIMP, as a new image."));
}

GtkWidget *ib_conflict_bar_new(IbEditorWindow *editor) {
  GtkWidget *text =
      ib_paragraph_new(_("The image was changed in GIMP, and there are unsaved changes here. Which "
                         "version stays in it? The other opens as a new image."));
  GtkInfoBar *bar = ib_info_bar_new(GTK_MESSAGE_QUESTION, text);
  gtk_widget_set_tooltip_text(gtk_info_bar_add_button(bar, _("GI_MP's"), KEEP_GIMPS),
                              _("Go on with the image as GIMP has it"));
  gtk_widget_set_tooltip_text(gtk_info_bar_add_button(bar, _("E_ditor's"), KEEP_EDITORS),
                              _("Save the editor's keys in the image"));
  g_signal_connect(bar, "response", G_CALLBACK(resolve_conflict), editor);
  return GTK_WIDGET(bar);
}

gboolean ib_window_may_close(IbEditorWindow *editor) {
  ib_canvas_view_finish(editor->canvas_view);
  editor->close_pending = editor->is_busy;
  if (editor->close_pending) {
    ib_session_inform(editor->session, _("The editor will close when GIMP has made the frames."));
    return FALSE;
  }
  /* A closed image does not count as unsaved here: GIMP asked about it when it was closed. */
  if (ib_history_is_saved(editor->session->history))
    return TRUE;
  GtkWidget *dialog = gtk_message_dialog_new(editor->window, GTK_DIALOG_MODAL, GTK_MESSAGE_WARNING,
                                             GTK_BUTTONS_NONE, "%s",
                                             _("Save the animation in the image before closing?"));
  g_object_set(dialog, "title", _("Unsaved Animation"), "secondary-text",
               _("If you do not, the changes since you last saved will be lost."), NULL);
  gtk_dialog_add_buttons(GTK_DIALOG(dialog), _("_Discard Changes"), GTK_RESPONSE_NO, _("_Cancel"),
                         GTK_RESPONSE_CANCEL, _("_Save"), GTK_RESPONSE_YES, NULL);
  gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_YES);
  int response = ib_window_run_dialog(editor, dialog);
  gtk_widget_destroy(dialog);
  return response == GTK_RESPONSE_NO || (response == GTK_RESPONSE_YES && ib_window_save(editor));
}
