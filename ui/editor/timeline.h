/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* The ruler (ruler.h) over a scrolling row for each track, with its head (track-list.h) and its
 * lane (lanes.h). It sets the window's `track_list`. A right click in the lanes emits "popup-menu".
 */
GtkWidget *ib_timeline_new(IbEditorWindow *editor);
