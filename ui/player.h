/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/plan/plan.h"

/* Plays frames in a loop, each for its own delay, with a pause button and a scrubber. */
G_DECLARE_FINAL_TYPE(IbPlayer, ib_player, IB, PLAYER, GtkBox)

/* Returns a new reference to a frame. If it returns NULL, the player waits and asks again. */
typedef cairo_surface_t *(*IbFrameFunc)(guint index, gpointer data);

GtkWidget *ib_player_new(IbRect canvas, IbFrameFunc get_frame, gpointer data);

/* Starts on a new animation, about as far through as the last one was. It copies the plan's timing,
 * and the boxes of the problems that have been found so far. */
void ib_player_load(IbPlayer *self, const IbPlan *plan);

/* Shows plain text in place of an animation. */
void ib_player_show_message(IbPlayer *self, const char *title, const char *text);

/* Puts a widget under the text of every message. */
void ib_player_add_to_message(IbPlayer *self, GtkWidget *widget);

/* Shows a spinner until the next animation's first frame, or a message, is shown. */
void ib_player_show_busy(IbPlayer *self);
