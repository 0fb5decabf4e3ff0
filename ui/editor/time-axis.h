/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/editor/session.h"

/* The scale that the timeline's ruler and lanes share. Times are in milliseconds, and x in the
 * pixels of either widget. */

/* Pixels: the height of a track's row, and the margin before the first time and after the last. */
#define IB_ROW_HEIGHT 26
#define IB_TIME_INSET 20

typedef struct {
  IbSession *session;
  GtkWidget *ruler, *lanes;
  double full_span; /* what shows at a zoom of 1 */
  double zoom, start;
  double
      dragged_time; /* that a drag of the lanes is at, which shows as the playhead; or negative */
  gboolean is_held; /* the scale must not change under the pointer */
} IbTimeAxis;

double ib_axis_x(const IbTimeAxis *axis, double time);
double ib_axis_time(const IbTimeAxis *axis, double x);

/* Follows a change to the session, and redraws both widgets. */
void ib_axis_update(IbTimeAxis *axis, IbChanges changes);

/* Zooms with the primary modifier, and pans sideways. Returns FALSE for a plain turn of the wheel.
 */
gboolean ib_axis_scroll(IbTimeAxis *axis, const GdkEventScroll *event, gboolean always_pans);

/* Moves the playhead to the frame at x, or to a key of the active track that is near it. */
void ib_axis_scrub(IbTimeAxis *axis, double x);

/* The x of the playhead, in the middle of a pixel. */
double ib_axis_playhead(const IbTimeAxis *axis);

/* Sets the source to the widget's colour for text, with that alpha. */
void ib_set_text_color(cairo_t *cr, GtkWidget *widget, double alpha);
