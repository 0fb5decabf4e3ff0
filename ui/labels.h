/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Labels of plain text, never markup, since they show users' names. No text, however long, makes
 * one widen its window. `text` may be NULL. */

/* One line, shortened to fit. */
GtkWidget *ib_line_label_new(const char *text);

/* A heading is such a line in bold, and a caption is one in small, dim type. */
GtkWidget *ib_heading_new(const char *text);
GtkWidget *ib_caption_new(const char *text);

/* Wrapped text that the user can select and copy. */
GtkWidget *ib_paragraph_new(const char *text);
