/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* A line that says what to do next or what was just done, with a button for any warnings. */
GtkWidget *ib_status_bar_new(IbSession *session);

/* A bar that shows only while there is an error. */
GtkWidget *ib_error_bar_new(IbSession *session);
