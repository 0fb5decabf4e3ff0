/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/window.h"

/* Keeping the editor and the image in step, with the loss of neither's changes. */

/* The desk's `conflict`. It is hidden until it is needed. */
GtkWidget *ib_conflict_bar_new(IbDesk *desk);

/* Takes up changes made to the image, or asks if the editor has some too. Returns whether the
 * editor may now write to the image. See host.h for `thoroughly`. */
gboolean ib_desk_catch_up(IbDesk *desk, gboolean thoroughly);

/* Tells the user of any failure. While frames are being made, it is put off. */
gboolean ib_desk_save(IbDesk *desk);

/* Asks about unsaved work. Returns whether the window may close. That is put off likewise. */
gboolean ib_desk_may_close(IbDesk *desk);
