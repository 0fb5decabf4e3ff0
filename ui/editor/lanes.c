/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/lanes.h"

#include <glib/gi18n-lib.h>

#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "ui/editor/controls.h"

/* Pixels. */
#define MARK_REACH 8
#define GRIP_REACH 6
#define DRAG_THRESHOLD 4

/* What is at a point of the lanes. */
typedef struct {
  const IbTrack *track; /* NULL under the last row */
  IbLaneDrag drag;
  IbMark mark; /* for IB_DRAG_MARKS; otherwise only its time is set */
} Hit;

static Hit find_hit(const IbLanes *lanes, IbPoint point) {
  const IbScene *scene = ib_session_scene(lanes->axis->session);
  int index = (int)scene->tracks->len - 1 - (int)floorf(point.y / IB_ROW_HEIGHT);
  if (index < 0 || index >= (int)scene->tracks->len)
    return (Hit){.drag = IB_DRAG_SCRUB};
  Hit hit = {ib_scene_track(scene, index), .drag = IB_DRAG_SCRUB};
  g_autoptr(GArray) marks = ib_track_marks(scene, hit.track);
  gboolean is_on_bar = point.y - ib_row_top(scene, index) < IB_DOTS_MIDDLE - 4;
  double least = MARK_REACH;
  for (guint i = 0; i < marks->len; i++) {
    IbMark mark = g_array_index(marks, IbMark, i);
    double distance = fabs(ib_axis_x(lanes->axis, mark.time) - point.x);
    if (mark.is_drawing == is_on_bar && distance <= least) {
      least = distance;
      hit = (Hit){hit.track, IB_DRAG_MARKS, mark};
    }
  }
  if (hit.drag == IB_DRAG_MARKS || !is_on_bar || hit.track->is_locked)
    return hit;
  double start = ib_bar_start(hit.track), end = ib_bar_end(lanes, hit.track);
  double after_start = point.x - ib_axis_x(lanes->axis, start),
         after_end = point.x - ib_axis_x(lanes->axis, end);
  hit.drag = fabs(after_end) <= GRIP_REACH      ? IB_DRAG_END
             : fabs(after_start) <= GRIP_REACH  ? IB_DRAG_START
             : after_start > 0 && after_end < 0 ? IB_DRAG_BAR
                                                : IB_DRAG_SCRUB;
  hit.mark.time = hit.drag == IB_DRAG_END ? end : start;
  return hit;
}

/* Calls `change` with the selection and each mark of the hit's kind from its time on, or at just
 * that time. */
static void change_marks(IbSession *session, Hit hit, gboolean takes_later,
                         void (*change)(GArray *ids, int id)) {
  g_autoptr(GArray) marks = ib_track_marks(ib_session_scene(session), hit.track);
  for (guint i = 0; i < marks->len; i++) {
    IbMark mark = g_array_index(marks, IbMark, i);
    if (mark.is_drawing == hit.mark.is_drawing &&
        (mark.time == hit.mark.time || (takes_later && mark.time > hit.mark.time)))
      change(session->keys, mark.id);
  }
}

static void select_only(IbLanes *lanes, IbPoint point) {
  IbSession *session = lanes->axis->session;
  ib_session_select_track(session, lanes->track);
  Hit hit = find_hit(lanes, point);
  g_array_set_size(session->keys, 0);
  if (hit.drag == IB_DRAG_MARKS)
    change_marks(session, hit, FALSE, ib_ids_add);
}

static void press_mark(IbLanes *lanes, Hit hit, GdkModifierType modifiers) {
  IbSession *session = lanes->axis->session;
  if (modifiers & ib_primary_mask()) {
    change_marks(session, hit, FALSE, ib_ids_toggle);
  } else {
    if (!ib_ids_have(session->keys, hit.mark.id))
      select_only(lanes, lanes->press);
    ib_session_go_to(session, hit.mark.time);
  }
  hit.track = ib_scene_find_track(ib_session_scene(session), lanes->track);
  if (modifiers & ib_extend_mask())
    change_marks(session, hit, TRUE, ib_ids_add);
  lanes->drag = ib_ids_have(session->keys, hit.mark.id) ? IB_DRAG_MARKS : IB_DRAG_NONE;
  ib_session_select_stroke_chain(session, 0);
}

static gboolean on_press(GtkWidget *widget, GdkEventButton *event, IbLanes *lanes) {
  gboolean wants_menu = gdk_event_triggers_context_menu((GdkEvent *)event), is_handled;
  if (event->type != GDK_BUTTON_PRESS || (event->button != GDK_BUTTON_PRIMARY && !wants_menu))
    return GDK_EVENT_STOP;
  gtk_widget_grab_focus(widget);
  IbPoint point = ib_point(event->x, event->y);
  Hit hit = find_hit(lanes, point);
  *lanes = (IbLanes){lanes->axis, hit.drag, hit.track ? hit.track->id : 0,
                     point,       point,    .held = hit.mark.time};
  lanes->axis->is_held = !wants_menu;
  if (hit.drag == IB_DRAG_MARKS) {
    press_mark(lanes, hit, event->state);
  } else if (event->state & (ib_primary_mask() | ib_extend_mask())) {
    lanes->drag = IB_DRAG_BOX;
  } else {
    /* Rows may go as a track is selected, so it is not done under a drag of the playhead. */
    if (hit.drag != IB_DRAG_SCRUB || (hit.track && wants_menu))
      ib_session_select_track(lanes->axis->session, lanes->track);
    if (hit.drag == IB_DRAG_SCRUB || wants_menu)
      ib_axis_scrub(lanes->axis, event->x);
  }
  if (wants_menu) {
    lanes->drag = IB_DRAG_NONE;
    g_signal_emit_by_name(widget, "popup-menu", &is_handled);
  }
  return GDK_EVENT_STOP;
}

/* The least and the greatest shift that the drag allows. */
static IbPoint find_limits(const IbLanes *lanes) {
  const IbSession *session = lanes->axis->session;
  const IbScene *scene = ib_session_scene(session);
  const IbTrack *track = ib_scene_find_track(scene, lanes->track);
  double room = ib_bar_end(lanes, track) - ib_bar_start(track) - ib_scene_frame_time(scene);
  double first = ib_track_mark_after(track, -IB_LEAST_GAP);
  if (lanes->drag == IB_DRAG_MARKS)
    return ib_point(-ib_scene_first_mark(scene, session->keys), G_MAXFLOAT);
  if (lanes->drag == IB_DRAG_BAR)
    return ib_point(-(first < 0 ? lanes->held : MIN(first, lanes->held)), G_MAXFLOAT);
  return lanes->drag == IB_DRAG_START ? ib_point(-lanes->held, room)
                                      : ib_point(-room, lanes->axis->full_span - lanes->held);
}

static void drag_time(IbLanes *lanes) {
  IbTimeAxis *axis = lanes->axis;
  const IbScene *scene = ib_session_scene(axis->session);
  double moved = ib_axis_time(axis, lanes->pointer.x) - ib_axis_time(axis, lanes->press.x);
  IbPoint limits = find_limits(lanes);
  lanes->shift = CLAMP(ib_scene_snap(scene, lanes->held + moved) - lanes->held, limits.x, limits.y);
  axis->dragged_time = lanes->held + lanes->shift;
  ib_session_inform(axis->session, _("To frame %d, at %.2f s"),
                    (int)lround(axis->dragged_time / ib_scene_frame_time(scene)) + 1,
                    axis->dragged_time / 1000);
}

static void show_cursor(GtkWidget *widget, IbLaneDrag drag) {
  const char *name = drag == IB_DRAG_START || drag == IB_DRAG_END ? "col-resize"
                     : drag == IB_DRAG_BAR                        ? "grab"
                                                                  : "default";
  g_autoptr(GdkCursor) cursor = gdk_cursor_new_from_name(gtk_widget_get_display(widget), name);
  gdk_window_set_cursor(gtk_widget_get_window(widget), cursor);
}

static gboolean on_motion(GtkWidget *widget, GdkEventMotion *event, IbLanes *lanes) {
  IbSession *session = lanes->axis->session;
  lanes->pointer = ib_point(event->x, event->y);
  if (lanes->drag == IB_DRAG_NONE) {
    show_cursor(widget, find_hit(lanes, lanes->pointer).drag);
    return GDK_EVENT_STOP;
  }
  lanes->has_moved |= ib_distance(lanes->pointer, lanes->press) > DRAG_THRESHOLD;
  if (lanes->drag == IB_DRAG_SCRUB) {
    session->is_scrubbing = TRUE;
    ib_axis_scrub(lanes->axis, event->x);
  } else if (lanes->has_moved && lanes->drag != IB_DRAG_BOX &&
             ib_scene_find_track(ib_session_scene(session), lanes->track)) {
    drag_time(lanes);
  }
  gtk_widget_queue_draw(widget);
  return GDK_EVENT_STOP;
}

static void select_in_box(const IbLanes *lanes) {
  IbSession *session = lanes->axis->session;
  const IbScene *scene = ib_session_scene(session);
  IbRect box = ib_rect_around((IbPoint[]){lanes->press, lanes->pointer}, 2, 1);
  g_array_set_size(session->keys, 0);
  for (guint t = 0; t < scene->tracks->len; t++) {
    g_autoptr(GArray) marks = ib_track_marks(scene, ib_scene_track(scene, t));
    for (guint i = 0; i < marks->len && !ib_scene_track(scene, t)->is_locked; i++) {
      IbPoint at = ib_mark_place(lanes, ib_row_top(scene, t), g_array_index(marks, IbMark, i));
      if (ib_rect_has(box, (int)at.x, (int)at.y))
        ib_ids_add(session->keys, g_array_index(marks, IbMark, i).id);
    }
  }
  ib_session_select_stroke_chain(session, 0);
}

static void commit_drag(const IbLanes *lanes) {
  IbSession *session = lanes->axis->session;
  g_autoptr(IbEdit) edit = ib_session_edit(session);
  double time = lanes->held + lanes->shift;
  if (lanes->drag == IB_DRAG_MARKS)
    ib_edit_move_marks(edit, session->keys, lanes->shift);
  else if (lanes->drag == IB_DRAG_BAR)
    ib_scene_shift_track(edit->scene, lanes->shift);
  else if (lanes->drag == IB_DRAG_END)
    ib_scene_set_end(edit->scene, time > lanes->axis->full_span - IB_LEAST_GAP ? -1 : time);
  else
    ib_scene_set_start(edit->scene, time);
  if (lanes->drag == IB_DRAG_START)
    edit->time = time;
  ib_session_commit_marks(session, edit);
}

static gboolean on_release(GtkWidget *widget G_GNUC_UNUSED, GdkEventButton *event, IbLanes *lanes) {
  if (event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_STOP;
  IbSession *session = lanes->axis->session;
  IbLanes done = *lanes;
  gboolean has_track = ib_scene_find_track(ib_session_scene(session), done.track) != NULL;
  gboolean is_click =
      has_track && !done.has_moved && !(event->state & (ib_primary_mask() | ib_extend_mask()));
  *lanes = (IbLanes){.axis = done.axis};
  done.axis->dragged_time = -1;
  session->is_scrubbing = FALSE;
  if (done.shift != 0 && has_track)
    commit_drag(&done);
  else if (done.drag == IB_DRAG_BOX && done.has_moved)
    select_in_box(&done);
  else if (is_click && done.drag == IB_DRAG_MARKS)
    select_only(&done, done.press);
  else if (is_click && done.drag == IB_DRAG_SCRUB)
    ib_session_select_track(session, done.track);
  else if (is_click && done.drag != IB_DRAG_NONE)
    ib_axis_scrub(done.axis, done.press.x);
  done.axis->is_held = FALSE;
  ib_session_clear_message(session);
  ib_session_notify(session, IB_CHANGED_TIME | IB_CHANGED_SELECTION);
  return GDK_EVENT_STOP;
}

/* The wheel scrolls the rows if there are too many to show. */
static gboolean on_scroll(GtkWidget *widget, GdkEventScroll *event, IbLanes *lanes) {
  return ib_axis_scroll(lanes->axis, event,
                        gtk_widget_get_allocated_height(widget) <=
                            gtk_widget_get_allocated_height(
                                gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW)));
}

static gboolean on_draw(GtkWidget *widget G_GNUC_UNUSED, cairo_t *cr, const IbLanes *lanes) {
  ib_lanes_paint(lanes, cr);
  return GDK_EVENT_PROPAGATE;
}

/* The tooltip would cover other rows, so it shows only over a key. */
static gboolean on_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                           GtkTooltip *tooltip G_GNUC_UNUSED, const IbLanes *lanes) {
  if (!by_keyboard && find_hit(lanes, ib_point(x, y)).drag != IB_DRAG_MARKS)
    g_signal_stop_emission_by_name(widget, "query-tooltip");
  return FALSE;
}

GtkWidget *ib_lanes_new(IbTimeAxis *axis) {
  static const IbAreaHandlers handlers = {G_CALLBACK(on_draw), G_CALLBACK(on_press),
                                          G_CALLBACK(on_motion), G_CALLBACK(on_release),
                                          G_CALLBACK(on_scroll)};
  IbLanes *lanes = g_new0(IbLanes, 1);
  lanes->axis = axis;
  GtkWidget *widget = ib_area_new(&handlers, GDK_POINTER_MOTION_MASK, lanes);
  g_object_set(widget, "can-focus", TRUE, "expand", TRUE, NULL);
  g_object_set_data_full(G_OBJECT(widget), "lanes", lanes, g_free);
  g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_tooltip), lanes);
  return ib_name_control(widget, _("Timeline"),
                         _("Drag a key to retime it, with Shift to take later keys along. "
                           "Ctrl+click or Ctrl+drag selects several."));
}
