/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* A scrolling row of the keys' thumbnails, which select them. */
G_DECLARE_FINAL_TYPE(IbKeyStrip, ib_key_strip, IB, KEY_STRIP, GtkScrolledWindow)

GtkWidget *ib_key_strip_new(IbSession *session);
