/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* The rows and columns of buttons round the easel. */

GtkWidget *ib_top_bar_new(IbDesk *desk);
GtkWidget *ib_toolbox_new(IbDesk *desk);

/* Playing, and the commands for keys. */
GtkWidget *ib_play_bar_new(IbDesk *desk);
