/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/controls.h"

#include <glib/gi18n-lib.h>

#include "core/document/color.h"
#include "ui/labels.h"

GtkWidget *ib_name_control(GtkWidget *control, const char *name, const char *tooltip) {
  atk_object_set_name(gtk_widget_get_accessible(control), name);
  gtk_widget_set_tooltip_text(control, tooltip);
  return control;
}

void ib_label_show(GtkWidget *label, const char *text) {
  if (!g_str_equal(text, gtk_label_get_text(GTK_LABEL(label))))
    gtk_label_set_text(GTK_LABEL(label), text);
}

GtkWidget *ib_spin_new(double least, double most, double step, guint digits) {
  GtkWidget *spin = gtk_spin_button_new_with_range(least, most, step);
  g_object_set(spin, "digits", digits, "width-chars", 6, "max-width-chars", 6, NULL);
  return spin;
}

static double least_of(GtkSpinButton *spin) {
  return gtk_adjustment_get_lower(gtk_spin_button_get_adjustment(spin));
}

static gboolean show_automatic(GtkSpinButton *spin) {
  if (gtk_spin_button_get_value(spin) > least_of(spin))
    return FALSE;
  gtk_entry_set_text(GTK_ENTRY(spin), C_("in-betweens", "Auto"));
  return TRUE;
}

static int read_automatic(GtkSpinButton *spin, double *value) {
  if (g_ascii_isdigit(*gtk_entry_get_text(GTK_ENTRY(spin))))
    return FALSE;
  *value = least_of(spin);
  return TRUE;
}

GtkWidget *ib_automatic_spin_new(int least, int most) {
  GtkWidget *spin = ib_spin_new(least, most, 1, 0);
  g_object_set(spin, "numeric", FALSE, NULL);
  g_signal_connect(spin, "output", G_CALLBACK(show_automatic), NULL);
  g_signal_connect(spin, "input", G_CALLBACK(read_automatic), NULL);
  show_automatic(GTK_SPIN_BUTTON(spin));
  return spin;
}

GtkWidget *ib_combo_new(const IbChoice *choices) {
  GtkWidget *combo = gtk_combo_box_text_new();
  for (const IbChoice *choice = choices; choice->name; choice++)
    gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), choice->name, _(choice->label));
  g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(combo));
  g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 8, NULL);
  gtk_combo_box_set_popup_fixed_width(GTK_COMBO_BOX(combo), FALSE);
  gtk_widget_set_focus_on_click(combo, FALSE);
  return combo;
}

GtkWidget *ib_control_watch(GtkWidget *control, GCallback callback, gpointer data) {
  g_signal_connect(control, GTK_IS_SPIN_BUTTON(control) ? "value-changed" : "changed", callback,
                   data);
  return control;
}

void ib_spin_show(GtkWidget *spin, double value) {
  if (gtk_spin_button_get_value(GTK_SPIN_BUTTON(spin)) != value)
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), value);
}

GtkWidget *ib_grid_add(GtkWidget *grid, const char *label, const char *tooltip,
                       GtkWidget *control) {
  GtkWidget *caption = g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, NULL);
  gtk_label_set_mnemonic_widget(GTK_LABEL(caption), control);
  g_object_bind_property(control, "sensitive", caption, "sensitive", G_BINDING_DEFAULT);
  g_object_bind_property(control, "visible", caption, "visible", G_BINDING_DEFAULT);
  GtkSizeGroup *labels = g_object_get_data(G_OBJECT(grid), "labels");
  if (labels)
    gtk_size_group_add_widget(labels, caption);
  gtk_widget_set_hexpand(control, TRUE);
  gtk_grid_attach_next_to(GTK_GRID(grid), caption, NULL, GTK_POS_BOTTOM, 1, 1);
  gtk_grid_attach_next_to(GTK_GRID(grid), control, caption, GTK_POS_RIGHT, 1, 1);
  return ib_name_control(control, label, tooltip);
}

void ib_grid_add_wide(GtkWidget *grid, GtkWidget *widget) {
  gtk_grid_attach_next_to(GTK_GRID(grid), widget, NULL, GTK_POS_BOTTOM, 2, 1);
}

GtkWidget *ib_grid_add_check(GtkWidget *grid, const char *label, const char *tooltip) {
  GtkWidget *check =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "focus-on-click", FALSE, NULL);
  ib_grid_add_wide(grid, check);
  return ib_name_control(check, label, tooltip);
}

GtkWidget *ib_section_new(const char *heading, GtkSizeGroup *labels) {
  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 8, NULL);
  g_object_set_data_full(G_OBJECT(grid), "labels", g_object_ref(labels), g_object_unref);
  gtk_grid_attach(GTK_GRID(grid), ib_heading_new(heading), 0, 0, 2, 1);
  return grid;
}

GtkWidget *ib_linked_box_new(void) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_style_context_add_class(gtk_widget_get_style_context(box), GTK_STYLE_CLASS_LINKED);
  return box;
}

GdkRGBA ib_color_to_rgba(IbColor color, const Babl *format) {
  float rgba[4];
  babl_process(babl_fish(ib_color_format(format), babl_format("R'G'B'A float")), &color, rgba, 1);
  return (GdkRGBA){ib_clamp01(rgba[0]), ib_clamp01(rgba[1]), ib_clamp01(rgba[2]), rgba[3]};
}

IbColor ib_color_from_rgba(const GdkRGBA *rgba, const Babl *format) {
  return ib_color_from_srgb((float[]){rgba->red, rgba->green, rgba->blue, rgba->alpha}, format);
}

static GdkModifierType mask_for(GdkModifierIntent intent) {
  return gdk_keymap_get_modifier_mask(gdk_keymap_get_for_display(gdk_display_get_default()),
                                      intent);
}

GdkModifierType ib_primary_mask(void) {
  return mask_for(GDK_MODIFIER_INTENT_MODIFY_SELECTION);
}

GdkModifierType ib_extend_mask(void) {
  return mask_for(GDK_MODIFIER_INTENT_EXTEND_SELECTION);
}

GtkWidget *ib_small_button_new(GType type, const char *icon) {
  GtkWidget *button = g_object_new(type, "relief", GTK_RELIEF_NONE, "focus-on-click", FALSE, NULL);
  gtk_style_context_add_class(gtk_widget_get_style_context(button), "inbetween-small");
  if (icon)
    gtk_button_set_image(GTK_BUTTON(button),
                         gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_MENU));
  return button;
}

GtkWidget *ib_button_set_popover(GtkWidget *menu_button, GtkWidget *content) {
  GtkWidget *popover = gtk_popover_new(menu_button);
  gtk_container_add(GTK_CONTAINER(popover), content);
  gtk_widget_show_all(content);
  gtk_menu_button_set_popover(GTK_MENU_BUTTON(menu_button), popover);
  gtk_popover_set_position(GTK_POPOVER(popover), GTK_POS_LEFT);
  gtk_widget_set_focus_on_click(menu_button, FALSE);
  return popover;
}

GtkWidget *ib_area_new(const IbAreaHandlers *handlers, GdkEventMask motion, gpointer data) {
  GtkWidget *area = gtk_drawing_area_new();
  gtk_widget_add_events(area, (int)motion | GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                  GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
  g_signal_connect(area, "draw", handlers->draw, data);
  g_signal_connect(area, "button-press-event", handlers->press, data);
  g_signal_connect(area, "motion-notify-event", handlers->motion, data);
  g_signal_connect(area, "button-release-event", handlers->release, data);
  g_signal_connect(area, "scroll-event", handlers->scroll, data);
  return area;
}

IbPoint ib_scroll_steps(const GdkEventScroll *event) {
  GdkScrollDirection direction = event->direction;
  if (direction == GDK_SCROLL_SMOOTH)
    return ib_point(event->delta_x, event->delta_y);
  return ib_point((direction == GDK_SCROLL_RIGHT) - (direction == GDK_SCROLL_LEFT),
                  (direction == GDK_SCROLL_DOWN) - (direction == GDK_SCROLL_UP));
}

GtkInfoBar *ib_info_bar_new(GtkMessageType type, GtkWidget *label) {
  GtkInfoBar *bar =
      g_object_new(GTK_TYPE_INFO_BAR, "message-type", type, "no-show-all", TRUE, NULL);
  gtk_box_pack_start(GTK_BOX(gtk_info_bar_get_content_area(bar)), label, TRUE, TRUE, 0);
  gtk_widget_show(label);
  return bar;
}

GtkWidget *ib_notice_bar_new(void) {
  GtkWidget *label = ib_paragraph_new("");
  GtkInfoBar *bar = ib_info_bar_new(GTK_MESSAGE_WARNING, label);
  g_object_set_data(G_OBJECT(bar), "label", label);
  /* GtkInfoBar's own close button has no accessible name or tooltip. */
  GtkWidget *close = gtk_button_new_from_icon_name("window-close", GTK_ICON_SIZE_BUTTON);
  gtk_widget_set_focus_on_click(close, FALSE);
  ib_name_control(close, _("Dismiss"), _("Hide this message"));
  gtk_info_bar_add_action_widget(bar, close, GTK_RESPONSE_CLOSE);
  g_object_set_data(G_OBJECT(bar), "close", close);
  return GTK_WIDGET(bar);
}

void ib_notice_bar_show(GtkWidget *bar, const char *text, gboolean can_dismiss) {
  ib_label_show(g_object_get_data(G_OBJECT(bar), "label"), text);
  gtk_widget_set_visible(g_object_get_data(G_OBJECT(bar), "close"), can_dismiss);
  gtk_widget_show(bar);
}
