/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/shortcuts.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/command.h"
#include "ui/editor/tool.h"
#include "ui/labels.h"

/* GtkShortcutsWindow would be too tall for a small screen, or have pages. */
#define COLUMNS 3

static GtkWidget *add_group(GtkWidget *groups, int index, const char *title) {
  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 4, NULL);
  gtk_grid_attach(GTK_GRID(grid), ib_heading_new(title), 0, 0, 2, 1);
  gtk_grid_attach(GTK_GRID(groups), grid, index % COLUMNS, index / COLUMNS, 1, 1);
  return grid;
}

static void add_row(GtkWidget *grid, const char *accelerator, const char *title) {
  guint key;
  GdkModifierType modifiers;
  gtk_accelerator_parse(accelerator, &key, &modifiers);
  g_autofree char *name = gtk_accelerator_get_label(key, modifiers);
  GtkWidget *keys =
                g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 1.0, "opacity", 0.7, NULL),
            *label =
                g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE, NULL);
  gtk_grid_attach_next_to(GTK_GRID(grid), label, NULL, GTK_POS_BOTTOM, 1, 1);
  gtk_grid_attach_next_to(GTK_GRID(grid), keys, label, GTK_POS_RIGHT, 1, 1);
}

static void add_menu(GtkWidget *groups, int index, const IbMenu *menu) {
  g_autofree char *heading = ib_command_title(&(IbCommand){.label = menu->label});
  GtkWidget *grid = add_group(groups, index, heading);
  for (const IbCommand *command = menu->commands; command->name; command++)
    if (command->accelerator) {
      g_autofree char *title = ib_command_title(command);
      add_row(grid, command->accelerator, title);
    }
}

void ib_show_shortcuts(GtkWindow *parent) {
  GtkWidget *dialog = gtk_dialog_new_with_buttons(_("Keyboard Shortcuts"), parent,
                                                  GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                                                  _("_Close"), GTK_RESPONSE_CLOSE, NULL);
  GtkWidget *groups = g_object_new(GTK_TYPE_GRID, "column-spacing", 36, "row-spacing", 18, "margin",
                                   18, "column-homogeneous", TRUE, NULL);
  GtkWidget *tools = add_group(groups, 0, _("Tools"));
  for (const IbTool *const *tool = ib_tools; *tool; tool++)
    add_row(tools, (*tool)->accelerator, _((*tool)->label));
  for (int i = 0; ib_menus[i]; i++)
    add_menu(groups, i + 1, ib_menus[i]);
  gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(dialog))), groups);
  g_signal_connect(dialog, "response", G_CALLBACK(gtk_widget_destroy), NULL);
  gtk_widget_show_all(dialog);
}
