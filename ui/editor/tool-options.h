/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* The options of the current tool. Their labels join the size group. */
GtkWidget *ib_tool_options_new(IbEditorWindow *editor, GtkSizeGroup *labels);
