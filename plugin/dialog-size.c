/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/dialog-size.h"

#include <glib/gi18n-lib.h>

#include "plugin/arguments.h"
#include "ui/ui.h"

typedef struct {
  GimpProcedureConfig *config;
  IbPreviewer *previewer;
  GtkWidget *label, *check;
} Row;

static Row *row_of(GtkWidget *widget) {
  return g_object_get_data(G_OBJECT(widget), "row");
}

static void try_export(GtkWidget *widget) {
  Row *row = row_of(widget);
  IbTrialRequest request = {.keeps_colors =
                                gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(row->check))};
  gboolean has_format = ib_export_options_from_config(row->config, &request.options, NULL);
  g_autofree char *path = ib_path_from_config(row->config);
  g_autofree char *name = request.name = has_format ? g_path_get_basename(path) : NULL;
  gtk_widget_set_visible(row->check, has_format && request.options.format == IB_FORMAT_GIF);
  ib_previewer_try_export(row->previewer, &request);
  ib_dialog_size_show(widget, NULL);
}

GtkWidget *ib_dialog_size_new(GimpProcedureConfig *config, IbPreviewer *previewer) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  Row *row = g_new(Row, 1);
  *row = (Row){config, previewer, ib_line_label_new(NULL),
               gtk_check_button_new_with_label(_("Show the GIF's colors"))};
  g_object_set_data_full(G_OBJECT(box), "row", row, g_free);
  gtk_widget_set_no_show_all(row->check, TRUE);
  gtk_box_pack_start(GTK_BOX(box), row->label, TRUE, TRUE, 0);
  gtk_box_pack_start(GTK_BOX(box), row->check, FALSE, FALSE, 0);
  g_signal_connect_swapped(row->check, "toggled", G_CALLBACK(try_export), box);
  g_signal_connect_object(config, "notify", G_CALLBACK(try_export), box, G_CONNECT_SWAPPED);
  try_export(box);
  return box;
}

void ib_dialog_size_show(GtkWidget *row, const IbTrialExport *trial) {
  g_autofree char *size = trial && !trial->error ? g_format_size(trial->size) : g_strdup("…");
  g_autofree char *text = g_strdup_printf(_("File size: %s"), size);
  gtk_label_set_text(GTK_LABEL(row_of(row)->label), text);
}
