/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/image/pixels.h"
#include "core/model/settings.h"

/* Helpers for building the editor's controls. Strings must already be translated. */

/* Gives a control its accessible name and its tooltip. Returns it. */
GtkWidget *ib_name_control(GtkWidget *control, const char *name, const char *tooltip);

/* Leaves a label alone if it has that text, as setting it lays the window out again. */
void ib_label_show(GtkWidget *label, const char *text);

GtkWidget *ib_spin_new(double least, double most, double step, guint digits);
/* A spin button for whole numbers, which shows the least as "Auto". */
GtkWidget *ib_automatic_spin_new(int least, int most);
GtkWidget *ib_combo_new(const IbChoice *choices);

/* Calls `callback(control, data)` when a spin button or a combo box changes. Returns the control.
 */
GtkWidget *ib_control_watch(GtkWidget *control, GCallback callback, gpointer data);

/* Leaves a spin button alone if it has that value, as the user may be typing in it. */
void ib_spin_show(GtkWidget *spin, double value);

/* Adds a control after its label to a grid's bottom row. Returns the control. */
GtkWidget *ib_grid_add(GtkWidget *grid, const char *label, const char *tooltip, GtkWidget *control);

/* Adds a widget across the whole of such a row. */
void ib_grid_add_wide(GtkWidget *grid, GtkWidget *widget);

GtkWidget *ib_grid_add_check(GtkWidget *grid, const char *label, const char *tooltip);

/* A grid for those functions, under a heading. Its labels join the size group. */
GtkWidget *ib_section_new(const char *heading, GtkSizeGroup *labels);

/* A row of buttons with no space between them. */
GtkWidget *ib_linked_box_new(void);

/* Convert between colours of an image of that format and GTK's sRGB. */
GdkRGBA ib_color_to_rgba(IbColor color, const Babl *format);
IbColor ib_color_from_rgba(const GdkRGBA *rgba, const Babl *format);

/* The modifier that snaps, zooms and adds one thing to a selection, which is Ctrl, or Command on
 * macOS; and the one that extends a selection. */
GdkModifierType ib_primary_mask(void);
GdkModifierType ib_extend_mask(void);

/* A flat button with just an icon, which is small enough for a row of a list. */
GtkWidget *ib_small_button_new(GType type, const char *icon);

/* Makes the button open a popover of the content, to its left. Returns the popover. */
GtkWidget *ib_button_set_popover(GtkWidget *menu_button, GtkWidget *content);

/* The handlers of a drawing area's "draw" signal, and of those of the pointer. */
typedef struct {
  GCallback draw, press, motion, release, scroll;
} IbAreaHandlers;

/* Each handler is given `data`. `motion` is the mask of the motion events that are wanted. */
GtkWidget *ib_area_new(const IbAreaHandlers *handlers, GdkEventMask motion, gpointer data);

/* How far a wheel or a touchpad has scrolled, in notches. */
IbPoint ib_scroll_steps(const GdkEventScroll *event);

/* The bar stays hidden through gtk_widget_show_all(), until it is shown itself. */
GtkInfoBar *ib_info_bar_new(GtkMessageType type, GtkWidget *label);

/* An info bar for a warning. Its Dismiss button emits "response". */
GtkWidget *ib_notice_bar_new(void);
void ib_notice_bar_show(GtkWidget *bar, const char *text, gboolean can_dismiss);
