/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/dialog-file.h"

#include <glib/gi18n-lib.h>

#include "core/export/options.h"

/* Characters. Neither a long name nor a long folder widens the column. */
#define WIDTH 12

typedef struct {
  GimpProcedureConfig *config;
  IbFileControls controls;
  GFile *folder;
} Binding;

static void free_binding(gpointer binding) {
  g_object_unref(((Binding *)binding)->folder);
  g_free(binding);
}

static Binding *binding_of(GtkEntry *name) {
  return g_object_get_data(G_OBJECT(name), "binding");
}

/* It also undoes Reset and Load Saved Settings, as the file is not one of the settings. */
static void set_file(GtkEntry *name) {
  Binding *binding = binding_of(name);
  g_autofree char *path = g_filename_from_utf8(gtk_entry_get_text(name), -1, NULL, NULL, NULL);
  g_autoptr(GFile) wanted = g_file_resolve_relative_path(binding->folder, path ? path : "");
  g_autoptr(GFile) present = NULL;
  g_object_get(binding->config, "file", &present, NULL);
  if (!present || !g_file_equal(present, wanted))
    g_object_set(binding->config, "file", wanted, NULL);
}

static void on_name(GtkEntry *name) {
  IbFormat format;
  gboolean is_known = ib_format_of(gtk_entry_get_text(name), &format, NULL);
  gtk_combo_box_set_active(GTK_COMBO_BOX(binding_of(name)->controls.format),
                           is_known ? (int)format : -1);
  set_file(name);
}

static void on_format(GtkComboBox *combo, GtkEntry *name) {
  IbFormat named;
  int chosen = gtk_combo_box_get_active(combo);
  if (chosen < 0 || (ib_format_of(gtk_entry_get_text(name), &named, NULL) && (int)named == chosen))
    return;
  g_autofree char *text = ib_path_with_format(gtk_entry_get_text(name), chosen);
  gtk_entry_set_text(name, text);
}

static void on_folder(GtkFileChooser *chooser, GtkEntry *name) {
  g_autoptr(GFile) folder = gtk_file_chooser_get_file(chooser);
  if (folder && g_set_object(&binding_of(name)->folder, folder))
    set_file(name);
}

/* Selects all but the extension, ready to be typed over. */
static void take_focus(GtkEntry *name) {
  g_autofree char *stem = ib_path_stem(gtk_entry_get_text(name));
  gtk_widget_grab_focus(GTK_WIDGET(name));
  gtk_editable_select_region(GTK_EDITABLE(name), 0, (int)g_utf8_strlen(stem, -1));
}

static IbFileControls new_controls(GFile *folder) {
  IbFileControls controls = {
      g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, "width-chars", WIDTH, NULL),
      gtk_file_chooser_button_new(_("Export to Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
      gtk_combo_box_text_new()};
  gtk_file_chooser_set_current_folder_file(GTK_FILE_CHOOSER(controls.folder), folder, NULL);
  for (const IbChoice *format = ib_format_choices; format->name; format++)
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(controls.format), _(format->label));
  return controls;
}

IbFileControls ib_dialog_file_new(GimpProcedureConfig *config) {
  g_autoptr(GFile) file = NULL;
  g_object_get(config, "file", &file, NULL);
  Binding *binding = g_new(Binding, 1);
  binding->config = config;
  binding->folder = g_file_get_parent(file);
  IbFileControls controls = binding->controls = new_controls(binding->folder);
  g_object_set_data_full(G_OBJECT(controls.name), "binding", binding, free_binding);

  g_signal_connect(controls.name, "changed", G_CALLBACK(on_name), NULL);
  g_signal_connect_after(controls.name, "map", G_CALLBACK(take_focus), NULL);
  g_signal_connect(controls.format, "changed", G_CALLBACK(on_format), controls.name);
  g_signal_connect(controls.folder, "file-set", G_CALLBACK(on_folder), controls.name);
  g_signal_connect_object(config, "notify::file", G_CALLBACK(set_file), controls.name,
                          G_CONNECT_SWAPPED);
  g_autofree char *name = g_filename_display_basename(g_file_peek_path(file));
  gtk_entry_set_text(GTK_ENTRY(controls.name), name);
  return controls;
}
