/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/shortcuts.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/command.h"
#include "ui/editor/tool.h"
#include "ui/labels.h"

/* GtkShortcutsWindow would be too tall for a small screen, or have pages. */
#define COLUMNS 4

typedef struct {
  const char *title, *gesture;
} Gesture;

static const Gesture on_canvas[] = {
    {N_("Zoom"), N_("Ctrl+scroll")},
    {N_("Pan"), N_("Space+move")},
    {N_("Select several"), N_("Shift+click")},
    {N_("Snap"), N_("Ctrl+drag")},
    {0},
};

static const Gesture on_timeline[] = {
    {N_("Zoom"), N_("Ctrl+scroll")},
    {N_("Select several"), N_("Ctrl+click")},
    {N_("Select in a box"), N_("Ctrl+drag")},
    {N_("Move later keys too"), N_("Shift+drag")},
    {0},
};

static int natural_height(GtkWidget *widget) {
  int height;
  gtk_widget_show_all(widget);
  gtk_widget_get_preferred_height(widget, NULL, &height);
  return height;
}

/* Starts a group at the foot of the shortest column. */
static GtkWidget *add_group(GtkWidget **columns, const char *title) {
  GtkWidget *shortest = columns[0];
  for (int i = 1; i < COLUMNS; i++)
    if (natural_height(columns[i]) < natural_height(shortest))
      shortest = columns[i];
  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 3, NULL);
  gtk_grid_attach(GTK_GRID(grid), ib_heading_new(title), 0, 0, 2, 1);
  gtk_container_add(GTK_CONTAINER(shortest), grid);
  return grid;
}

static void add_row(GtkWidget *grid, const char *title, const char *how) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                  "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 32, NULL);
  GtkWidget *keys = g_object_new(GTK_TYPE_LABEL, "label", how, "xalign", 1.0, "opacity", 0.7, NULL);
  gtk_grid_attach_next_to(GTK_GRID(grid), label, NULL, GTK_POS_BOTTOM, 1, 1);
  gtk_grid_attach_next_to(GTK_GRID(grid), keys, label, GTK_POS_RIGHT, 1, 1);
}

static void add_key(GtkWidget *grid, const char *accelerator, const char *title) {
  g_autofree char *name = ib_accelerator_label(accelerator);
  add_row(grid, title, name);
}

static void add_gestures(GtkWidget *grid, const Gesture *gestures) {
  for (; gestures->title; gestures++)
    add_row(grid, _(gestures->title), _(gestures->gesture));
}

static void add_menu(GtkWidget **columns, const IbMenu *menu) {
  g_autofree char *heading = ib_command_title(&(IbCommand){.label = menu->label});
  GtkWidget *grid = add_group(columns, heading);
  for (const IbCommand *command = menu->commands; command->name; command++)
    if (command->accelerator) {
      g_autofree char *title = ib_command_title(command);
      add_key(grid, command->accelerator, title);
    }
}

void ib_show_shortcuts(GtkWindow *parent) {
  GtkWidget *dialog = gtk_dialog_new_with_buttons(_("Keyboard Shortcuts"), parent,
                                                  GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                                                  _("_Close"), GTK_RESPONSE_CLOSE, NULL);
  GtkWidget *groups = g_object_new(GTK_TYPE_BOX, "spacing", 28, "margin", 18, NULL);
  GtkWidget *columns[COLUMNS];
  for (int i = 0; i < COLUMNS; i++) {
    columns[i] = gtk_box_new(GTK_ORIENTATION_VERTICAL, 14);
    gtk_container_add(GTK_CONTAINER(groups), columns[i]);
  }
  GtkWidget *tools = add_group(columns, _("Tools"));
  for (const IbTool *const *tool = ib_tools; *tool; tool++)
    add_key(tools, (*tool)->accelerator, _((*tool)->label));
  for (const IbMenu *const *menu = ib_menus; *menu; menu++)
    add_menu(columns, *menu);
  add_gestures(add_group(columns, _("Canvas")), on_canvas);
  add_gestures(add_group(columns, _("Timeline")), on_timeline);
  gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(dialog))), groups);
  g_signal_connect(dialog, "response", G_CALLBACK(gtk_widget_destroy), NULL);
  gtk_widget_show_all(dialog);
}
