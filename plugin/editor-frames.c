/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/editor-frames.h"

#include <glib/gi18n-lib.h>

#include "core/document/settings.h"
#include "core/model/report.h"
#include "plugin/arguments.h"
#include "plugin/dialog-export.h"
#include "plugin/dialog-settings.h"
#include "plugin/parasites.h"
#include "plugin/procedures.h"

static GimpProcedureConfig *new_config(const IbProcedure *procedure) {
  return gimp_procedure_create_config(gimp_pdb_lookup_procedure(gimp_get_pdb(), procedure->name));
}

/* Runs the procedure with the image's stored settings. Returns its results, or NULL if it fails or
 * is cancelled. */
static GimpValueArray *call(GimpProcedureConfig *config, GimpImage *image, IbProgressLink *link,
                            GError **error) {
  g_object_set(config, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, NULL);
  g_autoptr(GBytes) document = ib_image_get_document(image);
  const Babl *format = babl_format("RGBA float");
  IbSettings settings;
  ib_stored_get_settings(document, format, &settings);
  ib_settings_to_config(&settings, format, config);
  ib_progress_link_open(link, image);
  GimpValueArray *results =
      gimp_procedure_run_config(gimp_procedure_config_get_procedure(config), config);
  GimpPDBStatusType status = GIMP_VALUES_GET_ENUM(results, 0);
  g_autofree char *message = g_strdup(gimp_pdb_get_last_error(gimp_get_pdb()));
  gboolean is_cancelled = ib_progress_link_close(link, image) || status == GIMP_PDB_CANCEL;
  if (status == GIMP_PDB_SUCCESS)
    return results;
  if (!is_cancelled)
    ib_fail(error, IB_ERROR_HOST, "%s", message);
  gimp_value_array_unref(results);
  return NULL;
}

/* Frees the results, and returns the warnings, which come last in them. */
static char *take_warnings(GimpValueArray *results) {
  const char *text = GIMP_VALUES_GET_STRING(results, gimp_value_array_length(results) - 1);
  char *warnings = g_strdup(text ? text : "");
  gimp_value_array_unref(results);
  return warnings;
}

char *ib_editor_make_frames(GimpImage *image, IbProgressLink *link, GError **error) {
  g_autoptr(GimpProcedureConfig) config = new_config(&ib_inbetween_procedure);
  GimpValueArray *results = call(config, image, link, error);
  if (!results)
    return NULL;
  gimp_display_new(GIMP_VALUES_GET_IMAGE(results, 1));
  gimp_displays_flush();
  return take_warnings(results);
}

GimpProcedureConfig *ib_editor_export_config_new(void) {
  return new_config(&ib_export_procedure);
}

static GtkWidget *new_options_dialog(GimpProcedureConfig *config, GtkWindow *parent) {
  GtkWidget *dialog = gtk_dialog_new_with_buttons(
      _("Export Options"), parent, GTK_DIALOG_MODAL, _("_Cancel"), GTK_RESPONSE_CANCEL,
      _(ib_export_dialog.ok_label), GTK_RESPONSE_OK, NULL);
  GtkWidget *options = ib_dialog_file_options_new(config);
  g_object_set(options, "margin", 12, NULL);
  gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(dialog))), options);
  gtk_widget_show_all(options);
  gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_OK);
  gtk_widget_grab_focus(gtk_dialog_get_widget_for_response(GTK_DIALOG(dialog), GTK_RESPONSE_OK));
  return dialog;
}

gboolean ib_editor_ask_export(GimpProcedureConfig *config, GFile *file, GtkWindow *parent) {
  g_object_set(config, "file", file, NULL);
  if (!ib_export_dialog.confirm(config, parent))
    return FALSE;
  GtkWidget *dialog = new_options_dialog(config, parent);
  gboolean is_confirmed = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_OK;
  /* A number that is still being typed counts once it loses the focus. */
  gtk_window_set_focus(GTK_WINDOW(dialog), NULL);
  gtk_widget_destroy(dialog);
  return is_confirmed;
}

char *ib_editor_export(GimpProcedureConfig *config, GimpImage *image, IbProgressLink *link,
                       GError **error) {
  GimpValueArray *results = call(config, image, link, error);
  return results ? take_warnings(results) : NULL;
}
