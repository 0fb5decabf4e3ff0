/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* While the session plays, moves its playhead from frame to frame by the widget's frame clock. A
 * frame that cannot be drawn in time is skipped. */
void ib_playback_attach(GtkWidget *widget, IbSession *session);
