/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/geom/rect.h"

/* Shows one frame, as large as fits, over a checkerboard; or a message in its place. */
G_DECLARE_FINAL_TYPE(IbFrameView, ib_frame_view, IB, FRAME_VIEW, GtkStack)

GtkWidget *ib_frame_view_new(IbRect canvas);

/* Keeps a reference to the frame, which covers the whole canvas at any scale, and to the boxes
 * (IbRect, in canvas pixels) that are outlined on it as problems. */
void ib_frame_view_show_frame(IbFrameView *self, cairo_surface_t *frame, GArray *problem_boxes);

/* Replaces the frame with a message. The title and the text are plain, not markup. */
void ib_frame_view_show_message(IbFrameView *self, const char *title, const char *text);

/* Puts a widget under the text of every message. */
void ib_frame_view_add_to_message(IbFrameView *self, GtkWidget *widget);
