/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* The rows and columns of buttons around the canvas view. */

GtkWidget *ib_top_bar_new(IbEditorWindow *editor);
GtkWidget *ib_toolbox_new(IbEditorWindow *editor);

/* The playback controls, and the commands for keys. */
GtkWidget *ib_play_bar_new(IbEditorWindow *editor);
