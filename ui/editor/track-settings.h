/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* A popover with the active track's name, start, end, loop, step and parent. */
GtkWidget *ib_track_settings_new(IbSession *session, GtkWidget *relative_to);
