/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* The side panel: the tool's options, the timing of the gap at the playhead, and the settings of
 * the whole animation. */
GtkWidget *ib_panel_new(IbEditorWindow *editor);
