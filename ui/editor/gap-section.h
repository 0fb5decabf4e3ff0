/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* The part of the side panel that times the gap at the playhead: that between two transform keys
 * while the tool places tracks, and else that between two drawing keys. It stays on its gap during
 * play. */
GtkWidget *ib_gap_section_new(IbSession *session, GtkSizeGroup *labels);
