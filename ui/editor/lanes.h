/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/marks.h"
#include "ui/editor/time-axis.h"

/* The timeline's lanes: a row for each track, the frontmost on top. A row has a bar from the
 * track's start to its end, with a diamond on it for each drawing key, and under it a dot for each
 * transform key. A right click emits "popup-menu". It borrows the axis. */
GtkWidget *ib_lanes_new(IbTimeAxis *axis);

/* What follows is shared by lanes.c, which takes the pointer, and lanes-paint.c. */

typedef enum {
  IB_DRAG_NONE,
  IB_DRAG_SCRUB,
  IB_DRAG_MARKS,
  IB_DRAG_BOX, /* selects the marks in it */
  IB_DRAG_BAR,
  IB_DRAG_START,
  IB_DRAG_END,
} IbLaneDrag;

typedef struct {
  IbTimeAxis *axis;
  IbLaneDrag drag;
  int track; /* the id of the one that was pressed */
  IbPoint press, pointer;
  gboolean has_moved;
  double held, shift; /* the time of what was pressed, and how far it has been dragged */
} IbLanes;

/* Pixels from the top of a row to the middle of its bar, and of its transform keys. */
#define IB_BAR_MIDDLE 9
#define IB_DOTS_MIDDLE 20

static inline double ib_row_top(const IbScene *scene, guint track) {
  return (double)(scene->tracks->len - 1 - track) * IB_ROW_HEIGHT;
}

static inline IbPoint ib_mark_place(const IbLanes *lanes, double top, IbMark mark) {
  return ib_point(ib_axis_x(lanes->axis, mark.time),
                  top + (mark.is_drawing ? IB_BAR_MIDDLE : IB_DOTS_MIDDLE));
}

/* The times of a bar's two ends. A track that stays ends where the timeline does. */
static inline double ib_bar_start(const IbTrack *track) {
  return track->playback.has_start ? ib_track_key(track, 0)->time : 0;
}

static inline double ib_bar_end(const IbLanes *lanes, const IbTrack *track) {
  return track->playback.end >= 0 ? track->playback.end : lanes->axis->full_span;
}

void ib_lanes_paint(const IbLanes *lanes, cairo_t *cr);
