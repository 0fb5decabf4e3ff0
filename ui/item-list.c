/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/item-list.h"

#include <glib/gi18n-lib.h>

#include "ui/item-row.h"
#include "ui/labels.h"

/* Characters of a layer's name in a menu. */
#define MENU_WIDTH 40

struct _IbItemList {
  GtkListBox parent;
  IbCorrectionFunc on_correction;
  gpointer data;
  GtkWidget *menu; /* the last one opened; or NULL */
};

G_DEFINE_FINAL_TYPE(IbItemList, ib_item_list, GTK_TYPE_LIST_BOX)

static IbItemRow *row_at(IbItemList *self, guint index) {
  return IB_ITEM_ROW(gtk_list_box_get_row_at_index(GTK_LIST_BOX(self), (int)index));
}

static void on_choice(GObject *item, IbItemList *self) {
  const IbCorrection *correction = g_object_get_data(item, "correction");
  self->on_correction(*correction, self->data);
}

static void add_choice(IbItemList *self, const char *text, const char *help,
                       IbCorrection correction) {
  GtkWidget *label = ib_line_label_new(text);
  gtk_label_set_max_width_chars(GTK_LABEL(label), MENU_WIDTH);
  GtkWidget *item = g_object_new(GTK_TYPE_MENU_ITEM, "child", label, "tooltip-text", help, NULL);
  g_object_set_data_full(G_OBJECT(item), "correction", g_memdup2(&correction, sizeof correction),
                         g_free);
  g_signal_connect(item, "activate", G_CALLBACK(on_choice), self);
  gtk_container_add(GTK_CONTAINER(self->menu), item);
}

static void add_separator(IbItemList *self) {
  gtk_container_add(GTK_CONTAINER(self->menu), gtk_separator_menu_item_new());
}

static void add_role_choices(IbItemList *self, int id) {
  add_choice(self, _("Key"), _("One of the drawings to move between"),
             (IbCorrection){id, .role = IB_ROLE_KEY});
  add_choice(self, _("Still"), _("The same on every frame"),
             (IbCorrection){id, .role = IB_ROLE_STILL});
  add_choice(self, _("Ignored"), _("On no frame"), (IbCorrection){id, .role = IB_ROLE_IGNORED});
}

static void add_owner_choices(IbItemList *self, int id) {
  add_choice(self, _("Left out"), _("On no frame"), (IbCorrection){id, .role = IB_ROLE_IGNORED});
  add_separator(self);
  for (guint i = 0; !ib_item_row_is_path(row_at(self, i)); i++)
    add_choice(self, ib_item_row_name(row_at(self, i)), NULL,
               (IbCorrection){id, .owner = ib_item_row_id(row_at(self, i))});
}

static void open_menu(GtkListBox *box, GtkListBoxRow *activated) {
  IbItemList *self = IB_ITEM_LIST(box);
  IbItemRow *row = IB_ITEM_ROW(activated);
  int id = ib_item_row_id(row);
  g_clear_pointer(&self->menu, gtk_widget_destroy);
  self->menu = gtk_menu_new();
  gtk_menu_attach_to_widget(GTK_MENU(self->menu), GTK_WIDGET(self), NULL);

  if (ib_item_row_is_path(row))
    add_owner_choices(self, id);
  else
    add_role_choices(self, id);
  if (ib_tags_parse(ib_item_row_name(row)).role != IB_ROLE_UNDECIDED) {
    add_separator(self);
    add_choice(self, _("Automatic"), _("Take the tag out of the name, and guess again"),
               (IbCorrection){id, .role = IB_ROLE_UNDECIDED});
  }
  gtk_widget_show_all(self->menu);
  ib_item_row_pop_up(row, GTK_MENU(self->menu));
}

static void update_header(GtkListBoxRow *row, GtkListBoxRow *above, gpointer data G_GNUC_UNUSED) {
  const char *section = ib_item_row_section(IB_ITEM_ROW(row));
  if (!section || (above && ib_item_row_section(IB_ITEM_ROW(above)) == section)) {
    gtk_list_box_row_set_header(row, NULL);
    return;
  }
  if (!gtk_list_box_row_get_header(row))
    gtk_list_box_row_set_header(row, ib_heading_new(NULL));
  g_object_set(gtk_list_box_row_get_header(row), "label", section, "margin", 6, "margin-top",
               above ? 12 : 6, NULL);
}

static void ib_item_list_init(IbItemList *self) {
  gtk_list_box_set_selection_mode(GTK_LIST_BOX(self), GTK_SELECTION_NONE);
  gtk_list_box_set_header_func(GTK_LIST_BOX(self), update_header, NULL, NULL);
}

/* A list box takes no focus itself. */
static gboolean focus_first_row(GtkWidget *widget, gboolean cycling G_GNUC_UNUSED) {
  IbItemRow *first = row_at(IB_ITEM_LIST(widget), 0);
  if (first)
    gtk_widget_grab_focus(GTK_WIDGET(first));
  return GDK_EVENT_STOP;
}

static void ib_item_list_class_init(IbItemListClass *klass) {
  GTK_WIDGET_CLASS(klass)->mnemonic_activate = focus_first_row;
  GTK_LIST_BOX_CLASS(klass)->row_activated = open_menu;
}

GtkWidget *ib_item_list_new(IbCorrectionFunc on_correction, gpointer data) {
  IbItemList *self = g_object_new(ib_item_list_get_type(), NULL);
  self->on_correction = on_correction;
  self->data = data;
  return GTK_WIDGET(self);
}

static char *name_key(int number) {
  return g_strdup_printf(_("Key %d"), number);
}

static GPtrArray *list_paths_of(const IbClassification *classes, const IbClassifiedLayer *layer) {
  GPtrArray *paths = g_ptr_array_new();
  for (guint i = 0; i < classes->paths->len; i++)
    if (ib_classified_path(classes, i)->owner == layer)
      g_ptr_array_add(paths, (gpointer)ib_classified_path(classes, i)->path);
  return paths;
}

static char *assignment_of(const IbClassification *classes, const IbClassifiedLayer *layer) {
  if (layer->role != IB_ROLE_KEY)
    return g_strdup(layer->role == IB_ROLE_STILL ? _("Still") : _("Ignored"));
  if (ib_classified_is_whole_frame(layer))
    return g_strdup(_("Frame"));
  return name_key((int)ib_classified_key_index(classes, layer) + 1);
}

/* One guessed series needs no heading. */
static char *section_of(const IbClassification *classes, const IbClassifiedLayer *layer) {
  if (classes->tracks->len < 2 && classes->stated->len == 0)
    return NULL;
  g_autofree char *track = ib_classified_track_name(classes, layer);
  return track ? g_strdup_printf(_("Track “%s”"), track) : g_strdup(_("Other layers"));
}

static void describe_layer(IbItemRow *row, const IbClassification *classes,
                           const IbClassifiedLayer *layer) {
  g_autofree char *assignment = assignment_of(classes, layer),
                  *section = section_of(classes, layer);
  g_autoptr(GPtrArray) paths = list_paths_of(classes, layer);
  IbItemEntry entry = {.item = &layer->layer->item,
                       .is_used = layer->role != IB_ROLE_IGNORED,
                       .assignment = assignment,
                       .reason = layer->reason,
                       .section = section,
                       .pixels = layer->layer->picture.pixels,
                       .paths = paths};
  ib_item_row_set(row, classes->snapshot->canvas, entry);
}

static void describe_path(IbItemRow *row, const IbClassification *classes,
                          const IbClassifiedPath *path) {
  g_autofree char *assignment = path->owner ? ib_tags_strip(path->owner->layer->item.name)
                                : path->path_key >= 0
                                    ? name_key(path->path_key + 1)
                                    : g_strdup(path->stated ? _("Route") : _("Left out"));
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  g_ptr_array_add(paths, (gpointer)path->path);
  IbItemEntry entry = {.item = &path->path->item,
                       .is_path = TRUE,
                       .is_used = path->owner ? path->owner->role != IB_ROLE_IGNORED
                                              : path->path_key >= 0 || path->stated,
                       .assignment = assignment,
                       .reason = path->reason,
                       .section = _("Paths, and the layers they belong to"),
                       .paths = paths};
  ib_item_row_set(row, classes->snapshot->canvas, entry);
}

void ib_item_list_set(IbItemList *self, const IbClassification *classes) {
  /* Rows are reused, so that a correction keeps the focus and the scroll position. */
  guint layers = classes->layers->len, paths = classes->paths->len;
  for (guint i = 0; i < layers + paths; i++)
    if (!row_at(self, i))
      gtk_container_add(GTK_CONTAINER(self), ib_item_row_new());

  for (guint i = 0; i < layers; i++)
    describe_layer(row_at(self, layers - 1 - i), classes, ib_classified_layer(classes, i));
  for (guint i = 0; i < paths; i++)
    describe_path(row_at(self, layers + paths - 1 - i), classes, ib_classified_path(classes, i));
  gtk_list_box_invalidate_headers(GTK_LIST_BOX(self));
}
