/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/dialog-export.h"

#include <glib/gi18n-lib.h>

#include "core/export/export.h"
#include "plugin/arguments.h"
#include "plugin/parasites.h"

/* The name of the parasite that holds the path of the image's last export. It is not saved, as the
 * path would not suit another machine. A duplicate of the image inherits parasites, so the name
 * includes the image's id: Repeat on the duplicate then leaves the original's file alone. */
static char *last_file_name(GimpImage *image) {
  return g_strdup_printf("inbetween-export-%d", gimp_image_get_id(image));
}

static void make_selectable(GtkWidget *label, gpointer data G_GNUC_UNUSED) {
  gtk_label_set_selectable(GTK_LABEL(label), TRUE);
}

/* Both texts are plain. With no `action`, there is only a button to close it. */
static gboolean show_message(GtkWindow *parent, GtkMessageType type, const char *title,
                             const char *text, const char *action) {
  GtkWidget *message = gtk_message_dialog_new(
      parent, GTK_DIALOG_MODAL, type, action ? GTK_BUTTONS_CANCEL : GTK_BUTTONS_CLOSE, "%s", title);
  if (*text)
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(message), "%s", text);
  gtk_container_foreach(
      GTK_CONTAINER(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(message))),
      make_selectable, NULL);
  if (action)
    gtk_dialog_add_button(GTK_DIALOG(message), action, GTK_RESPONSE_ACCEPT);
  if (!parent)
    gimp_window_set_transient(GTK_WINDOW(message));
  int response = gtk_dialog_run(GTK_DIALOG(message));
  gtk_widget_destroy(message);
  return response == GTK_RESPONSE_ACCEPT;
}

static gboolean check(GimpProcedureConfig *config, const IbPlan *plan, GError **error) {
  IbExportOptions options;
  return ib_export_options_from_config(config, &options, error) &&
         ib_export_check(plan, &options, error);
}

static gboolean may_replace(const char *path, GStrv old_files, GtkWindow *dialog) {
  guint n = g_strv_length(old_files);
  g_autofree char *name = g_filename_display_basename(n == 1 ? old_files[0] : path);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *shown_folder = g_filename_display_name(folder);
  g_autofree char *title = g_strdup_printf(_("Replace “%s”?"), name);
  g_autofree char *text =
      n == 1 ? g_strdup_printf(_("The folder “%s” has a file of that name."), shown_folder)
             : g_strdup_printf(dngettext(GETTEXT_PACKAGE,
                                         "The folder “%s” has %u file of that export.",
                                         "The folder “%s” has %u files of that export.", n),
                               shown_folder, n);
  return show_message(dialog, GTK_MESSAGE_QUESTION, title, text, _("_Replace"));
}

static gboolean confirm(GimpProcedureConfig *config, GtkWindow *dialog) {
  g_autoptr(GError) error = NULL;
  g_autofree char *path = ib_path_from_config(config);
  IbExportOptions options;
  g_auto(GStrv) old_files = ib_export_options_from_config(config, &options, &error)
                                ? ib_export_find_old_files(path, options.format, &error)
                                : NULL;
  if (!old_files)
    return show_message(dialog, GTK_MESSAGE_ERROR, _("Cannot export"), error->message, NULL);
  return !old_files[0] || may_replace(path, old_files, dialog);
}

const IbDialogKind ib_export_dialog = {.title = N_("Export Inbetweened Animation"),
                                       .ok_label = N_("Exp_ort"),
                                       .writes_file = TRUE,
                                       .check = check,
                                       .confirm = confirm};

void ib_export_dialog_report(const char *title, const char *warnings) {
  show_message(NULL, *warnings ? GTK_MESSAGE_WARNING : GTK_MESSAGE_INFO, title, warnings, NULL);
}

/* A path with no extension. An image that has no file uses the folder of the last export. */
static char *suggest_stem(GimpImage *image, const char *last_path) {
  g_autoptr(GFile) own = gimp_image_get_file(image);
  if (own && g_file_peek_path(own))
    return ib_path_stem(g_file_peek_path(own));
  g_autofree char *folder = last_path ? g_path_get_dirname(last_path) : g_strdup(g_get_home_dir());
  return g_build_filename(folder, _("Untitled"), NULL);
}

gboolean ib_export_suggest_file(GimpProcedureConfig *config, GimpImage *image) {
  g_autofree char *name = last_file_name(image);
  g_autofree char *path = ib_image_get_text(image, name);
  gboolean is_known = path != NULL;
  if (!is_known) {
    IbFormat format = IB_FORMAT_GIF;
    g_autofree char *last_path = ib_path_from_config(config);
    if (last_path)
      ib_format_of(last_path, &format, NULL);
    g_autofree char *stem = suggest_stem(image, last_path);
    g_autofree char *as_gif = g_strconcat(stem, ".gif", NULL);
    path = ib_path_with_format(as_gif, format);
  }
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_object_set(config, "file", file, NULL);
  return is_known;
}

void ib_export_remember_file(GimpImage *image, const char *path) {
  g_autofree char *name = last_file_name(image);
  ib_image_set_unsaved_text(image, name, path);
}
