/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/dialog-color.h"

/* Pixels. */
#define SWATCH_WIDTH 40
#define SWATCH_HEIGHT 16

/* GEGL declares no clean-up for its colours; the alias will not clash if it ever does. */
typedef GeglColor Color;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Color, g_object_unref)

typedef struct {
  GimpProcedureConfig *config;
  const char *name, *fallback;
  GtkToggleButton *check; /* or NULL */
  gboolean is_copying;    /* between the setting and the widgets, one way or the other */
} Binding;

static Binding *binding_of(gpointer button) {
  return g_object_get_data(button, "binding");
}

static void show_setting(GimpColorButton *button) {
  Binding *binding = binding_of(button);
  if (binding->is_copying)
    return;
  g_autoptr(Color) color = NULL;
  g_object_get(binding->config, binding->name, &color, NULL);
  double red = 0, green = 0, blue = 0, alpha = 0;
  if (color)
    gegl_color_get_rgba(color, &red, &green, &blue, &alpha);

  /* A colour that is switched off keeps all but its alpha, ready to be switched on again. */
  gboolean is_unset = red == 0 && green == 0 && blue == 0 && alpha == 0;
  g_autoptr(Color) shown =
      is_unset ? gegl_color_new(binding->fallback) : gegl_color_duplicate(color);
  if (binding->check && alpha == 0)
    gimp_color_set_alpha(shown, 1);

  binding->is_copying = TRUE;
  gimp_color_button_set_color(button, shown);
  if (binding->check)
    gtk_toggle_button_set_active(binding->check, alpha > 0);
  binding->is_copying = FALSE;
}

static void change_setting(GimpColorButton *button) {
  Binding *binding = binding_of(button);
  if (binding->is_copying)
    return;
  g_autoptr(Color) picked = gimp_color_button_get_color(button);
  g_autoptr(Color) color = gegl_color_duplicate(picked);
  if (binding->check && !gtk_toggle_button_get_active(binding->check))
    gimp_color_set_alpha(color, 0);

  binding->is_copying = TRUE;
  g_object_set(binding->config, binding->name, color, NULL);
  binding->is_copying = FALSE;
}

static void on_pick(GimpColorButton *button) {
  Binding *binding = binding_of(button);
  if (binding->check && !binding->is_copying)
    gtk_toggle_button_set_active(binding->check, TRUE);
  change_setting(button);
}

GtkWidget *ib_dialog_color_new(GimpProcedureConfig *config, const char *name, const char *title,
                               const char *fallback, GtkWidget *check) {
  g_autoptr(Color) color = gegl_color_new(fallback);
  GimpColorButton *button = GIMP_COLOR_BUTTON(gimp_color_button_new(
      title, SWATCH_WIDTH, SWATCH_HEIGHT, color, GIMP_COLOR_AREA_SMALL_CHECKS));
  gimp_color_button_set_update(button, TRUE);
  Binding binding = {config, name, fallback, .check = GTK_TOGGLE_BUTTON(check)};
  g_object_set_data_full(G_OBJECT(button), "binding", g_memdup2(&binding, sizeof binding), g_free);
  show_setting(button);

  g_autofree char *changed = g_strconcat("notify::", name, NULL);
  g_signal_connect_object(config, changed, G_CALLBACK(show_setting), button, G_CONNECT_SWAPPED);
  g_signal_connect(button, "color-changed", G_CALLBACK(on_pick), NULL);
  if (check)
    g_signal_connect_object(check, "toggled", G_CALLBACK(change_setting), button,
                            G_CONNECT_SWAPPED);
  return GTK_WIDGET(button);
}
