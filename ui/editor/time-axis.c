/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/time-axis.h"

#include "core/edit/keys.h"
#include "core/edit/marks.h"
#include "ui/editor/controls.h"

/* Pixels. */
#define SCROLL_STEP 64
#define KEY_REACH 4

/* Milliseconds: the least that shows, and the least room after the last key. */
#define MIN_SPAN 4000
#define END_MARGIN 1000

#define MAX_ZOOM 200
#define WHEEL_ZOOM 1.25

static double pixels_per_ms(const IbTimeAxis *axis) {
  return MAX(gtk_widget_get_allocated_width(axis->lanes) - 2 * IB_TIME_INSET, 1) * axis->zoom /
         axis->full_span;
}

double ib_axis_x(const IbTimeAxis *axis, double time) {
  return IB_TIME_INSET + (time - axis->start) * pixels_per_ms(axis);
}

double ib_axis_time(const IbTimeAxis *axis, double x) {
  return axis->start + (x - IB_TIME_INSET) / pixels_per_ms(axis);
}

static void scroll_to(IbTimeAxis *axis, double start) {
  axis->start = CLAMP(start, 0, axis->full_span - axis->full_span / axis->zoom);
  gtk_widget_queue_draw(axis->ruler);
  gtk_widget_queue_draw(axis->lanes);
}

/* The time that must be in view: the scene's end, and some room after every key. */
static double find_end(const IbSession *session) {
  const IbScene *scene = ib_session_scene(session);
  double end = MAX(scene->duration, session->prepared ? ib_prepared_end(session->prepared) : 0);
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(scene, t);
    g_autoptr(GArray) marks = ib_track_marks(scene, track);
    end = MAX(end, MAX(track->playback.end, ib_track_key(track, 0)->time) + END_MARGIN);
    for (guint i = 0; i < marks->len; i++)
      end = MAX(end, g_array_index(marks, IbMark, i).time + END_MARGIN);
  }
  return MAX(end,
             ib_scene_last_key(scene)->time + ib_scene_duration(scene, ib_scene_n_keys(scene) - 1));
}

/* The scale changes in steps of a second. */
void ib_axis_update(IbTimeAxis *axis, IbChanges changes) {
  const IbSession *session = axis->session;
  if (session->is_scrubbing || axis->is_held) {
    scroll_to(axis, axis->start);
    return;
  }
  if (!session->is_playing || changes != IB_CHANGED_TIME)
    axis->full_span =
        MAX(END_MARGIN * ceil(MAX(find_end(session), session->time) / END_MARGIN), MIN_SPAN);
  double span = axis->full_span / axis->zoom;
  gboolean is_out_of_view = session->time < axis->start || session->time > axis->start + span;
  scroll_to(axis,
            changes & IB_CHANGED_TIME && is_out_of_view ? session->time - span / 10 : axis->start);
}

gboolean ib_axis_scroll(IbTimeAxis *axis, const GdkEventScroll *event, gboolean always_pans) {
  IbPoint steps = ib_scroll_steps(event);
  double fixed = ib_axis_time(axis, event->x);
  if (event->state & ib_primary_mask())
    axis->zoom = CLAMP(axis->zoom * pow(WHEEL_ZOOM, -steps.y), 1, MAX_ZOOM);
  else if (always_pans || event->state & ib_extend_mask() || fabsf(steps.x) > fabsf(steps.y))
    fixed += (steps.x + steps.y) * SCROLL_STEP / pixels_per_ms(axis);
  else
    return FALSE;
  scroll_to(axis, fixed - (event->x - IB_TIME_INSET) / pixels_per_ms(axis));
  return TRUE;
}

void ib_axis_scrub(IbTimeAxis *axis, double x) {
  const IbScene *scene = ib_session_scene(axis->session);
  g_autoptr(GArray) marks = ib_track_marks(scene, scene->active);
  double time = ib_scene_snap(scene, ib_axis_time(axis, x)), least = KEY_REACH;
  for (guint i = 0; i < marks->len; i++) {
    double own = g_array_index(marks, IbMark, i).time, distance = fabs(ib_axis_x(axis, own) - x);
    if (distance <= least) {
      least = distance;
      time = own;
    }
  }
  ib_session_go_to(axis->session, time);
}

double ib_axis_playhead(const IbTimeAxis *axis) {
  return round(
             ib_axis_x(axis, axis->dragged_time >= 0 ? axis->dragged_time : axis->session->time)) +
         0.5;
}

void ib_set_text_color(cairo_t *cr, GtkWidget *widget, double alpha) {
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget),
                              gtk_widget_get_state_flags(widget), &color);
  cairo_set_source_rgba(cr, color.red, color.green, color.blue, alpha);
}
