/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/dialog.h"

#include <libgimp/gimpui.h>

gboolean ib_dialog_run(GimpProcedureConfig *config, GimpImage *image G_GNUC_UNUSED,
                       GimpDrawable **selected G_GNUC_UNUSED) {
  gimp_ui_init("inbetween");
  GtkWidget *dialog =
      gimp_procedure_dialog_new(gimp_procedure_config_get_procedure(config), config, NULL);
  gimp_procedure_dialog_fill(GIMP_PROCEDURE_DIALOG(dialog), NULL);
  gboolean accepted = gimp_procedure_dialog_run(GIMP_PROCEDURE_DIALOG(dialog));
  gtk_widget_destroy(dialog);
  return accepted;
}
