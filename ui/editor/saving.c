/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/saving.h"

#include <glib/gi18n-lib.h>

#include "core/edit/scene-read.h"
#include "ui/editor/controls.h"
#include "ui/labels.h"

enum {
  KEEP_EDITORS = 1,
  KEEP_GIMPS,
};

static gboolean load(IbDesk *desk, IbSnapshot *image) {
  g_autoptr(GError) error = NULL;
  g_autoptr(IbWork) work = ib_work_read(image, &error);
  if (!work) {
    ib_session_complain(desk->session, error);
    return FALSE;
  }
  desk->host->start_from(desk->host->data, image);
  ib_session_load(desk->session, work);
  gtk_widget_hide(desk->conflict);
  return TRUE;
}

static void become_orphan(IbDesk *desk) {
  g_autoptr(GError) error = NULL;
  ib_fail(&error, IB_ERROR_HOST,
          _("The image has been closed. Save puts this animation in a new image."));
  desk->is_orphan = TRUE;
  gtk_widget_hide(desk->conflict);
  ib_session_complain(desk->session, error);
  ib_session_tell(desk->session, IB_CHANGED_OPTIONS);
}

static void follow_settings(IbDesk *desk) {
  IbSettingsChange change;
  if (!desk->host->read_settings(desk->host->data, &change))
    return;
  ib_easel_finish(desk->easel);
  ib_session_change_settings(desk->session, &change);
  ib_session_say(desk->session, _("The changes made in GIMP have been read."));
}

gboolean ib_desk_catch_up(IbDesk *desk, gboolean thoroughly) {
  if (!desk->is_orphan && !desk->host->is_open(desk->host->data))
    become_orphan(desk);
  if (desk->is_orphan)
    return TRUE;
  follow_settings(desk);
  g_autoptr(GError) error = NULL;
  g_autoptr(IbSnapshot) image = desk->host->read_changes(desk->host->data, thoroughly, &error);
  if (error) {
    desk->is_past_limit = TRUE;
    gtk_widget_hide(desk->conflict);
    ib_session_complain(desk->session, error);
    return FALSE;
  }
  if (desk->is_past_limit && (image || thoroughly)) {
    desk->is_past_limit = FALSE;
    ib_session_hush(desk->session);
  }
  if (!image) {
    if (thoroughly)
      gtk_widget_hide(desk->conflict);
    return TRUE;
  }
  ib_easel_finish(desk->easel);
  if (!ib_desk_is_saved(desk)) {
    gtk_widget_show(desk->conflict);
    return FALSE;
  }
  if (!load(desk, image))
    return FALSE;
  ib_session_say(desk->session, _("The changes made in GIMP have been read."));
  return TRUE;
}

static gboolean write_work(IbDesk *desk) {
  g_autoptr(GError) error = NULL;
  if (!desk->host->save(desk->host->data, ib_session_work(desk->session), &error)) {
    ib_session_complain(desk->session, error);
    return FALSE;
  }
  desk->is_orphan = FALSE;
  ib_history_mark_saved(desk->session->history);
  ib_session_tell(desk->session, IB_CHANGED_OPTIONS);
  return TRUE;
}

gboolean ib_desk_save(IbDesk *desk) {
  desk->owes_save = desk->is_making;
  if (desk->owes_save) {
    ib_session_say(desk->session, _("The keys will be saved when GIMP has made the frames."));
    return FALSE;
  }
  if (!ib_desk_catch_up(desk, TRUE) || (!ib_desk_is_saved(desk) && !write_work(desk)))
    return FALSE;
  ib_session_say(desk->session, _("The keys are saved in the image, as layers and paths. Save "
                                  "the image in GIMP to keep them."));
  return TRUE;
}

/* The side that does not stay goes to a new image first. */
static void settle(GtkInfoBar *bar G_GNUC_UNUSED, int choice, IbDesk *desk) {
  const IbHost *host = desk->host;
  g_autoptr(GError) error = NULL;
  if (ib_desk_catch_up(desk, TRUE) || !gtk_widget_get_visible(desk->conflict))
    return;
  if (!host->open_copy(host->data, choice == KEEP_GIMPS ? ib_session_work(desk->session) : NULL,
                       &error)) {
    ib_session_complain(desk->session, error);
    return;
  }
  if (choice == KEEP_EDITORS && !write_work(desk))
    return;
  /* What GIMP painted on the layers that remain is still there. */
  host->start_from(host->data, NULL);
  g_autoptr(IbSnapshot) image = host->read_changes(host->data, TRUE, NULL);
  if (image && load(desk, image))
    ib_session_say(desk->session, _("The other version is open in GIMP, as a new image."));
}

GtkWidget *ib_conflict_bar_new(IbDesk *desk) {
  GtkWidget *text =
      ib_paragraph_new(_("The image was changed in GIMP, and there are unsaved changes here. Which "
                         "version stays in it? The other opens as a new image."));
  GtkInfoBar *bar = ib_info_bar_new(GTK_MESSAGE_QUESTION, text);
  gtk_widget_set_tooltip_text(gtk_info_bar_add_button(bar, _("GI_MP's"), KEEP_GIMPS),
                              _("Go on with the image as GIMP has it"));
  gtk_widget_set_tooltip_text(gtk_info_bar_add_button(bar, _("E_ditor's"), KEEP_EDITORS),
                              _("Save the editor's keys in the image"));
  g_signal_connect(bar, "response", G_CALLBACK(settle), desk);
  return GTK_WIDGET(bar);
}

gboolean ib_desk_may_close(IbDesk *desk) {
  ib_easel_finish(desk->easel);
  desk->owes_close = desk->is_making;
  if (desk->owes_close) {
    ib_session_say(desk->session, _("The editor will close when GIMP has made the frames."));
    return FALSE;
  }
  /* Whoever closed the image has been asked about what was saved in it. */
  if (ib_history_is_saved(desk->session->history))
    return TRUE;
  GtkWidget *dialog =
      gtk_message_dialog_new(desk->window, GTK_DIALOG_MODAL, GTK_MESSAGE_WARNING, GTK_BUTTONS_NONE,
                             "%s", _("Save the animation in the image before closing?"));
  g_object_set(dialog, "title", _("Unsaved Animation"), "secondary-text",
               _("If you do not, the changes since you last saved will be lost."), NULL);
  gtk_dialog_add_buttons(GTK_DIALOG(dialog), _("_Discard Changes"), GTK_RESPONSE_NO, _("_Cancel"),
                         GTK_RESPONSE_CANCEL, _("_Save"), GTK_RESPONSE_YES, NULL);
  gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_YES);
  int response = ib_desk_ask(desk, dialog);
  gtk_widget_destroy(dialog);
  return response == GTK_RESPONSE_NO || (response == GTK_RESPONSE_YES && ib_desk_save(desk));
}
