/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/model/easing.h"

/* A graph of how far a motion has come against time, with the two handles of a timing curve, and
 * ticks that show how it spaces the frames. It emits "changed" when a handle has been dragged or
 * nudged with the arrow keys. */
G_DECLARE_FINAL_TYPE(IbCurveEditor, ib_curve_editor, IB, CURVE_EDITOR, GtkDrawingArea)

GtkWidget *ib_curve_editor_new(void);

/* With no curve it shows the easing, and starts from that. `frames` is the length of the gap. */
void ib_curve_editor_set(IbCurveEditor *self, IbEasing easing, IbTimingCurve curve, int frames);
IbTimingCurve ib_curve_editor_get(IbCurveEditor *self);
