/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/notices.h"

#include "ui/labels.h"

/* Pixels. Text is measured as if beside a scrollbar. Otherwise a scrollbar that showed for a moment
 * would make the text taller, and so never go away. */
#define SCROLLBAR_WIDTH 20

struct _IbNotices {
  GtkScrolledWindow parent;
  GtkWidget *box;
  int greatest_height;
};

G_DEFINE_FINAL_TYPE(IbNotices, ib_notices, GTK_TYPE_SCROLLED_WINDOW)

/* A scrolled window asks for the height of its text at the narrowest, which would leave a gap. */
static void measure(GtkWidget *widget, int width, int *least, int *natural) {
  gtk_widget_get_preferred_height_for_width(IB_NOTICES(widget)->box,
                                            MAX(width - SCROLLBAR_WIDTH, 0), least, natural);
  *least = *natural = MIN(*natural, IB_NOTICES(widget)->greatest_height);
}

/* GTK calls measure() only for a widget that says that its height depends on its width. */
static GtkSizeRequestMode get_request_mode(GtkWidget *widget G_GNUC_UNUSED) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void ib_notices_init(IbNotices *self) {
  self->box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
}

static void ib_notices_class_init(IbNoticesClass *klass) {
  GTK_WIDGET_CLASS(klass)->get_request_mode = get_request_mode;
  GTK_WIDGET_CLASS(klass)->get_preferred_height_for_width = measure;
}

GtkWidget *ib_notices_new(int greatest_height) {
  IbNotices *self = g_object_new(ib_notices_get_type(), "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "overlay-scrolling", FALSE, "no-show-all", TRUE, NULL);
  self->greatest_height = greatest_height;
  gtk_container_add(GTK_CONTAINER(self), self->box);
  gtk_viewport_set_shadow_type(GTK_VIEWPORT(gtk_widget_get_parent(self->box)), GTK_SHADOW_NONE);
  return GTK_WIDGET(self);
}

/* A label selects all its text when it gets the focus, as the first one in a popover does. */
static void select_nothing(GtkLabel *label) {
  gtk_label_select_region(label, 0, 0);
}

static void add_notice(IbNotices *self, const char *icon_name, const char *text) {
  GtkWidget *icon = gtk_image_new_from_icon_name(icon_name, GTK_ICON_SIZE_MENU);
  gtk_widget_set_valign(icon, GTK_ALIGN_START);
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_pack_start(GTK_BOX(row), icon, FALSE, FALSE, 0);
  GtkWidget *label = ib_paragraph_new(text);
  g_signal_connect_after(label, "grab-focus", G_CALLBACK(select_nothing), NULL);
  gtk_box_pack_start(GTK_BOX(row), label, TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(self->box), row);
}

void ib_notices_set(IbNotices *self, const char *error, const IbWarnings *warnings) {
  g_list_free_full(gtk_container_get_children(GTK_CONTAINER(self->box)),
                   (GDestroyNotify)gtk_widget_destroy);
  guint count = warnings ? warnings->len : 0;
  if (error)
    add_notice(self, "dialog-error", error);
  for (guint i = 0; i < count; i++)
    add_notice(self, "dialog-warning", warnings->pdata[i]);
  gtk_widget_show_all(gtk_bin_get_child(GTK_BIN(self)));
  gtk_widget_set_visible(GTK_WIDGET(self), error || count > 0);
}
