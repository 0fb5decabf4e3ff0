/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/geom/rect.h"

/* Shows one frame, as large as fits, over a checkerboard; or a message in its place. */
G_DECLARE_FINAL_TYPE(IbScreen, ib_screen, IB, SCREEN, GtkStack)

GtkWidget *ib_screen_new(IbRect canvas);

/* The frame shows the whole canvas, at any scale. */
void ib_screen_show_frame(IbScreen *self, cairo_surface_t *frame);

/* Both are plain text. */
void ib_screen_show_message(IbScreen *self, const char *title, const char *text);

/* Puts a widget under the text of every message. */
void ib_screen_add_to_message(IbScreen *self, GtkWidget *widget);
