/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/item-row.h"

#include <glib/gi18n-lib.h>

#include "ui/labels.h"
#include "ui/thumbnail.h"

struct _IbItemRow {
  GtkListBoxRow parent;
  int id;
  gboolean is_path;
  const char *section; /* interned */
  GtkWidget *thumbnail, *name, *reason, *assignment, *button;
};

G_DEFINE_FINAL_TYPE(IbItemRow, ib_item_row, GTK_TYPE_LIST_BOX_ROW)

/* The button only looks like a combo box. Scrolling over real ones would change their values. */
static GtkWidget *build_button(IbItemRow *self) {
  self->assignment = ib_line_label_new(NULL);
  gtk_label_set_width_chars(GTK_LABEL(self->assignment),
                            gtk_label_get_max_width_chars(GTK_LABEL(self->assignment)));
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
  gtk_container_add(GTK_CONTAINER(box), self->assignment);
  gtk_container_add(GTK_CONTAINER(box),
                    gtk_image_new_from_icon_name("pan-down-symbolic", GTK_ICON_SIZE_MENU));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "can-focus", FALSE, "valign",
                                   GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(gtk_widget_activate), self);
  return button;
}

static void ib_item_row_init(IbItemRow *self) {
  self->name = ib_line_label_new(NULL);
  self->reason = ib_caption_new(NULL);
  self->button = build_button(self);
  self->thumbnail = ib_thumbnail_new();
  g_object_set(self->name, "hexpand", TRUE, "valign", GTK_ALIGN_END, NULL);
  gtk_widget_set_valign(self->reason, GTK_ALIGN_START);

  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "row-homogeneous", TRUE,
                               "margin-start", 4, "margin-end", 8, NULL);
  gtk_grid_attach(grid, self->thumbnail, 0, 0, 1, 2);
  gtk_grid_attach(grid, self->name, 1, 0, 1, 1);
  gtk_grid_attach(grid, self->reason, 1, 1, 1, 1);
  gtk_grid_attach(grid, self->button, 2, 0, 1, 2);
  gtk_container_add(GTK_CONTAINER(self), GTK_WIDGET(grid));
  gtk_widget_show_all(GTK_WIDGET(self));
}

static void ib_item_row_class_init(IbItemRowClass *klass G_GNUC_UNUSED) {
}

GtkWidget *ib_item_row_new(void) {
  return g_object_new(ib_item_row_get_type(), NULL);
}

void ib_item_row_set(IbItemRow *self, IbRect canvas, IbItemEntry entry) {
  self->id = entry.item->id;
  self->is_path = entry.is_path;
  self->section = g_intern_string(entry.section);
  gtk_label_set_text(GTK_LABEL(self->name), entry.item->name);
  gtk_label_set_text(GTK_LABEL(self->assignment), entry.assignment);
  gtk_label_set_text(GTK_LABEL(self->reason), entry.reason);
  ib_thumbnail_set(IB_THUMBNAIL(self->thumbnail), canvas, entry.pixels, entry.paths);
  gtk_widget_set_opacity(self->thumbnail, entry.is_used ? 1 : 0.35);

  g_autofree char *tooltip =
      /* Translators: an item's name; then what it is taken for, such as "Key 2", and the reason. */
      g_strdup_printf(_("%s\n%s: %s"), entry.item->name, entry.assignment, entry.reason);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self), tooltip);
}

int ib_item_row_id(IbItemRow *self) {
  return self->id;
}

gboolean ib_item_row_is_path(IbItemRow *self) {
  return self->is_path;
}

const char *ib_item_row_name(IbItemRow *self) {
  return gtk_label_get_text(GTK_LABEL(self->name));
}

const char *ib_item_row_section(IbItemRow *self) {
  return self->section;
}

void ib_item_row_pop_up(IbItemRow *self, GtkMenu *menu) {
  gtk_menu_popup_at_widget(menu, self->button, GDK_GRAVITY_SOUTH_WEST, GDK_GRAVITY_NORTH_WEST,
                           NULL);
}
