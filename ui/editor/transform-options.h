/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* The options of the tools that place a track: its transform at the playhead as numbers, and the
 * commands for flips and routes. Their labels join the size group. */
GtkWidget *ib_transform_options_new(IbEditorWindow *editor, GtkSizeGroup *labels);
