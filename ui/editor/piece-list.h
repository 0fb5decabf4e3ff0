/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* A button that opens a list of the active figure's pieces, the frontmost on top. The list shows,
 * swaps and restacks them at the playhead, and puts each on a bone. */
GtkWidget *ib_piece_list_new(IbSession *session);
