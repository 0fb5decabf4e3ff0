/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* The heads of the timeline's rows. Each has the track's name, which selects it, and buttons that
 * hide it, lock it and open its settings. A right click on a name emits "popup-menu". */
GtkWidget *ib_track_list_new(IbEditorWindow *editor);

/* Opens the settings of the active track. */
void ib_track_list_open_settings(GtkWidget *widget);
