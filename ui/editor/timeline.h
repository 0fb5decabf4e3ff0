/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* A ruler with the playhead, over a lane with a diamond for each key of the active track and a tick
 * for each frame. A right click emits "popup-menu". */
G_DECLARE_FINAL_TYPE(IbTimeline, ib_timeline, IB, TIMELINE, GtkDrawingArea)

GtkWidget *ib_timeline_new(IbSession *session);
