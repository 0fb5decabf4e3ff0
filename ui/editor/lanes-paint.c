/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/placement.h"
#include "core/model/playback.h"
#include "ui/editor/lanes.h"
#include "ui/editor/overlay.h"

/* Pixels. */
#define BAR_HEIGHT 12
#define KEY_RADIUS 7
#define DOT_RADIUS 4.5
#define GRIP_WIDTH 3
#define MIN_LAP_WIDTH 6

static const GdkRGBA problem_color = {0.95, 0.2, 0.85, 1};

static void fill_between(const IbLanes *lanes, cairo_t *cr, const double times[2], double top,
                         double height) {
  double width = gtk_widget_get_allocated_width(lanes->axis->lanes);
  double left = CLAMP(round(ib_axis_x(lanes->axis, times[0])), -1, width),
         right = CLAMP(round(ib_axis_x(lanes->axis, times[1])), -1, width);
  cairo_rectangle(cr, left, top, MAX(right - left, 0), height);
  cairo_fill(cr);
}

/* How far the present drag moves a part of the track. */
static double shift_of(const IbLanes *lanes, const IbTrack *track, IbLaneDrag part) {
  return lanes->track == track->id && (lanes->drag == part || lanes->drag == IB_DRAG_BAR)
             ? lanes->shift
             : 0;
}

/* A notch marks the start of each lap. */
static void paint_laps(const IbLanes *lanes, cairo_t *cr, const IbTrack *track, double top) {
  const IbTimeAxis *axis = lanes->axis;
  IbTrackClock clock = ib_track_clock(ib_session_scene(axis->session), track);
  if (ib_axis_x(axis, clock.lap) - ib_axis_x(axis, 0) < MIN_LAP_WIDTH)
    return;
  double first = clock.first + shift_of(lanes, track, IB_DRAG_START);
  double end = MIN(ib_bar_end(lanes, track), axis->start + axis->full_span / axis->zoom);
  for (int lap = MAX((int)((axis->start - first) / clock.lap), 1); first + lap * clock.lap < end;
       lap++) {
    double x = round(ib_axis_x(axis, first + lap * clock.lap)) + 0.5;
    cairo_move_to(cr, x - 2, top + 1);
    cairo_line_to(cr, x + 2, top + BAR_HEIGHT / 2.0);
    cairo_line_to(cr, x - 2, top + BAR_HEIGHT - 1);
  }
  ib_set_text_color(cr, axis->lanes, 0.7);
  cairo_stroke(cr);
}

static void paint_bar(const IbLanes *lanes, cairo_t *cr, const IbTrack *track, double top) {
  gboolean has_end = track->playback.end >= 0 || lanes->drag == IB_DRAG_END;
  double times[] = {ib_bar_start(track) + shift_of(lanes, track, IB_DRAG_START),
                    ib_bar_end(lanes, track) + has_end * shift_of(lanes, track, IB_DRAG_END)};
  top += IB_BAR_MIDDLE - BAR_HEIGHT / 2.0;
  if (track->kind == IB_TRACK_STILL || track->is_locked || track->is_hidden)
    ib_set_text_color(cr, lanes->axis->lanes, 0.14);
  else
    cairo_set_source_rgba(cr, ib_accent_color.red, ib_accent_color.green, ib_accent_color.blue,
                          0.4);
  fill_between(lanes, cr, times, top, BAR_HEIGHT);
  paint_laps(lanes, cr, track, top);
  for (int end = 0; end < 2; end++)
    cairo_rectangle(cr, round(ib_axis_x(lanes->axis, times[end])) - end * GRIP_WIDTH, top,
                    GRIP_WIDTH, BAR_HEIGHT);
  ib_set_text_color(cr, lanes->axis->lanes, 0.45);
  cairo_fill(cr);
}

/* A thin line joins the transform keys, and a thick one shows where the track is carried. */
static void paint_stretches(const IbLanes *lanes, cairo_t *cr, const IbTrack *track, double top) {
  guint n = track->transforms->len;
  ib_set_text_color(cr, lanes->axis->lanes, 0.4);
  if (n > 1)
    fill_between(
        lanes, cr,
        (double[]){ib_track_transform(track, 0)->time, ib_track_transform(track, n - 1)->time},
        top + IB_DOTS_MIDDLE, 1);
  cairo_set_source_rgb(cr, 0.3, 0.75, 0.45);
  for (guint i = 0; i < track->parents->len; i++) {
    double end = i + 1 < track->parents->len ? ib_track_parent(track, i + 1)->time
                                             : ib_bar_end(lanes, track);
    if (ib_track_parent(track, i)->track)
      fill_between(lanes, cr, (double[]){ib_track_parent(track, i)->time, end},
                   top + IB_DOTS_MIDDLE - 1, 3);
  }
}

static void paint_problems(const IbLanes *lanes, cairo_t *cr) {
  const IbSession *session = lanes->axis->session;
  const IbScene *scene = ib_session_scene(session);
  if (!session->prepared || !ib_prepared_moves(session->prepared))
    return;
  g_autoptr(GArray) problems = ib_plan_problems(session->prepared->plan);
  gdk_cairo_set_source_rgba(cr, &problem_color);
  for (guint i = 0; i < problems->len; i++) {
    const IbTrackProblem *own = &g_array_index(problems, IbTrackProblem, i);
    if (ib_scene_find_track(scene, own->track->id))
      fill_between(
          lanes, cr,
          (double[]){own->track->times[own->problem.gap], own->track->times[own->last_key]},
          ib_row_top(scene, ib_scene_track_index(scene, own->track->id)) + IB_BAR_MIDDLE - 1, 3);
  }
}

static void paint_mark(const IbLanes *lanes, cairo_t *cr, const IbTrack *track, double top,
                       IbMark mark) {
  gboolean is_selected = ib_ids_have(lanes->axis->session->keys, mark.id);
  if (lanes->drag == IB_DRAG_MARKS)
    mark.time += is_selected && !track->is_locked ? lanes->shift : 0;
  else
    mark.time += shift_of(lanes, track, mark.is_drawing ? IB_DRAG_START : IB_DRAG_BAR);
  IbPoint at = ib_mark_place(lanes, top, mark);
  double x = roundf(at.x) + 0.5, y = at.y + !mark.is_drawing * 0.5;
  if (mark.is_drawing) {
    cairo_move_to(cr, x - KEY_RADIUS, y);
    cairo_line_to(cr, x, y - KEY_RADIUS);
    cairo_line_to(cr, x + KEY_RADIUS, y);
    cairo_line_to(cr, x, y + KEY_RADIUS);
    cairo_close_path(cr);
  } else {
    cairo_arc(cr, x, y, DOT_RADIUS, 0, 2 * G_PI);
  }
  gdk_cairo_set_source_rgba(cr, is_selected
                                    ? &ib_highlight_color
                                    : &(GdkRGBA){0.95, 0.95, 0.95, track->is_locked ? 0.5 : 1});
  cairo_fill_preserve(cr);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.7);
  cairo_stroke(cr);
}

static void paint_row(const IbLanes *lanes, cairo_t *cr, const IbTrack *track, double top) {
  GtkWidget *widget = lanes->axis->lanes;
  if (ib_ids_have(lanes->axis->session->tracks, track->id))
    ib_set_text_color(cr, widget, 0.1);
  else
    cairo_set_source_rgba(cr, 0, 0, 0, 0.14);
  cairo_rectangle(cr, 0, top, gtk_widget_get_allocated_width(widget), IB_ROW_HEIGHT - 1);
  cairo_fill(cr);
  paint_bar(lanes, cr, track, top);
  paint_stretches(lanes, cr, track, top);
}

/* What lies after the scene's end is dimmed, and so is all while the rest pose shows. */
static void paint_playhead(const IbLanes *lanes, cairo_t *cr) {
  const IbTimeAxis *axis = lanes->axis;
  const IbScene *scene = ib_session_scene(axis->session);
  const IbPreparedScene *prepared = axis->session->prepared;
  gboolean is_at_rest = axis->session->tool->works_at_rest;
  double height = (double)scene->tracks->len * IB_ROW_HEIGHT;
  cairo_set_source_rgba(cr, 0, 0, 0, 0.25);
  if (is_at_rest || (prepared && ib_prepared_moves(prepared)))
    fill_between(
        lanes, cr,
        (double[]){is_at_rest ? -axis->full_span : MAX(ib_prepared_end(prepared), scene->duration),
                   2 * axis->full_span},
        0, height);
  gdk_cairo_set_source_rgba(cr, &ib_accent_color);
  cairo_rectangle(cr, ib_axis_playhead(axis) - 1, 0, is_at_rest ? 0 : 2,
                  gtk_widget_get_allocated_height(axis->lanes));
  cairo_fill(cr);
}

void ib_lanes_paint(const IbLanes *lanes, cairo_t *cr) {
  const IbScene *scene = ib_session_scene(lanes->axis->session);
  cairo_set_line_width(cr, 1);
  for (guint t = 0; t < scene->tracks->len; t++)
    paint_row(lanes, cr, ib_scene_track(scene, t), ib_row_top(scene, t));
  paint_problems(lanes, cr);
  paint_playhead(lanes, cr);
  for (guint t = 0; t < scene->tracks->len; t++) {
    g_autoptr(GArray) marks = ib_track_marks(scene, ib_scene_track(scene, t));
    for (guint i = 0; i < marks->len; i++)
      paint_mark(lanes, cr, ib_scene_track(scene, t), ib_row_top(scene, t),
                 g_array_index(marks, IbMark, i));
  }
  if (lanes->drag != IB_DRAG_BOX || !lanes->has_moved)
    return;
  IbPoint size = ib_sub(lanes->pointer, lanes->press);
  cairo_rectangle(cr, roundf(lanes->press.x) + 0.5, roundf(lanes->press.y) + 0.5, roundf(size.x),
                  roundf(size.y));
  gdk_cairo_set_source_rgba(cr, &ib_highlight_color);
  cairo_stroke(cr);
}
