/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* Shows the frame at the playhead, at any zoom, and hands the pointer to the session's tool. A
 * right click selects what is under it, and emits "popup-menu". */
G_DECLARE_FINAL_TYPE(IbCanvasView, ib_canvas_view, IB, CANVAS_VIEW, GtkDrawingArea)

GtkWidget *ib_canvas_view_new(IbSession *session);

/* The zoom is in widget pixels per canvas pixel. Setting it keeps the middle of the view fixed. */
double ib_canvas_view_get_zoom(IbCanvasView *self);
void ib_canvas_view_set_zoom(IbCanvasView *self, double zoom);

/* Fits the frame into the view, or with `takes_all` also the art that lies outside it. */
void ib_canvas_view_fit(IbCanvasView *self, gboolean takes_all);

/* While this is on, the canvas follows the pointer. */
void ib_canvas_view_set_panning(IbCanvasView *self, gboolean is_panning);

/* Whether a drag with a tool is in progress. */
gboolean ib_canvas_view_is_dragging(IbCanvasView *self);

/* Cancels any drag, and has the tool commit what it has begun, such as an open chain of bones. */
void ib_canvas_view_finish(IbCanvasView *self);
