/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* Shows the frame at the playhead, at any zoom, and hands the pointer to the session's tool. A
 * right click selects what is under it, and emits "popup-menu". */
G_DECLARE_FINAL_TYPE(IbEasel, ib_easel, IB, EASEL, GtkDrawingArea)

GtkWidget *ib_easel_new(IbSession *session);

/* Setting it zooms about the middle, or for 0 fits the canvas in. */
double ib_easel_get_zoom(IbEasel *self);
void ib_easel_set_zoom(IbEasel *self, double zoom);

/* While this is on, the canvas follows the pointer. */
void ib_easel_set_panning(IbEasel *self, gboolean is_panning);

/* Whether a tool is being dragged. */
gboolean ib_easel_is_held(IbEasel *self);

/* Drops a drag in progress, and has the tool complete what it has begun. */
void ib_easel_finish(IbEasel *self);
