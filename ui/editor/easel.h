/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* Shows the frame at the playhead, at any zoom, and hands the pointer to the session's tool. A
 * right click selects what is under it, and emits "popup-menu". */
G_DECLARE_FINAL_TYPE(IbEasel, ib_easel, IB, EASEL, GtkDrawingArea)

GtkWidget *ib_easel_new(IbSession *session);

/* Zooms about the middle by a factor, or for 0 fits the canvas in. */
void ib_easel_zoom(IbEasel *self, double factor);

/* Drops a drag in progress, and has the tool complete what it has begun. */
void ib_easel_finish(IbEasel *self);
