/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/easel.h"

#include <glib/gi18n-lib.h>

#include "ui/checks.h"
#include "ui/editor/controls.h"
#include "ui/editor/overlay.h"

/* Pixels of the screen. */
#define MARGIN 12
#define CHECK_SIDE 8
#define SCROLL_STEP 40
#define DRAG_THRESHOLD 4

#define LEAST_ZOOM (1.0 / 64)
#define MOST_ZOOM 64
#define WHEEL_ZOOM 1.2

struct _IbEasel {
  GtkDrawingArea parent;
  IbSession *session;
  IbViewer *viewer;
  const IbTool *tool; /* whose state the hand has */
  IbHand hand;

  double zoom;
  IbPoint origin; /* where the canvas's top left is */
  gboolean fits, is_panning;
  IbPoint pointer; /* on the widget */
};

G_DEFINE_FINAL_TYPE(IbEasel, ib_easel, GTK_TYPE_DRAWING_AREA)

static IbRect canvas_of(const IbEasel *self) {
  return ib_session_work(self->session)->image->canvas;
}

/* From where strokes and bones lie, through any camera, to the widget. */
static IbAffine to_widget(const IbEasel *self) {
  IbAffine zoom = {ib_point(self->zoom, 0), ib_point(0, self->zoom), self->origin};
  return ib_affine_then(self->hand.sight->drawing->view, zoom);
}

static void refresh(IbEasel *self) {
  ib_viewer_update(self->viewer, self->zoom * gtk_widget_get_scale_factor(GTK_WIDGET(self)));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static IbPoint middle_of(IbEasel *self) {
  return ib_point(gtk_widget_get_allocated_width(GTK_WIDGET(self)) / 2.0f,
                  gtk_widget_get_allocated_height(GTK_WIDGET(self)) / 2.0f);
}

static void fit(IbEasel *self) {
  IbRect canvas = canvas_of(self);
  IbPoint middle = middle_of(self);
  self->zoom = 2.0 * MIN((middle.x - MARGIN) / canvas.width, (middle.y - MARGIN) / canvas.height);
  self->zoom = CLAMP(self->zoom, LEAST_ZOOM, MOST_ZOOM);
  self->origin = ib_point(roundf(middle.x - self->zoom * canvas.width / 2),
                          roundf(middle.y - self->zoom * canvas.height / 2));
}

static void zoom_about(IbEasel *self, IbPoint fixed, double factor) {
  double zoom = CLAMP(self->zoom * factor, LEAST_ZOOM, MOST_ZOOM);
  self->origin = ib_lerp(fixed, self->origin, zoom / self->zoom);
  self->zoom = zoom;
  self->fits = FALSE;
}

void ib_easel_zoom(IbEasel *self, double factor) {
  self->fits = factor == 0;
  if (self->fits)
    fit(self);
  else
    zoom_about(self, middle_of(self), factor);
  refresh(self);
}

static void pan(IbEasel *self, IbPoint by) {
  self->origin = ib_add(self->origin, by);
  self->fits = FALSE;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static cairo_pattern_t *pattern_of(IbPrint print, double zoom) {
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface(print.surface);
  double size = print.scale * zoom;
  cairo_pattern_set_matrix(pattern, &(cairo_matrix_t){.xx = 1 / size, .yy = 1 / size});
  cairo_pattern_set_filter(pattern, print.scale == 1 && zoom >= 3 ? CAIRO_FILTER_NEAREST
                                                                  : CAIRO_FILTER_BILINEAR);
  cairo_pattern_set_extend(pattern, CAIRO_EXTEND_PAD);
  return pattern;
}

/* As animators have them: the key before in red, and the one after in green. */
static void draw_frame(const IbEasel *self, cairo_t *cr) {
  static const GdkRGBA tints[] = {{0.9, 0.2, 0.2, 0.3}, {0.1, 0.65, 0.3, 0.3}};
  const IbSight *sight = self->hand.sight;
  cairo_translate(cr, roundf(self->origin.x), roundf(self->origin.y));
  cairo_rectangle(cr, 0, 0, round(canvas_of(self).width * self->zoom),
                  round(canvas_of(self).height * self->zoom));
  cairo_clip(cr);
  ib_paint_checks(cr, CHECK_SIDE);
  if (sight->frame.surface) {
    cairo_pattern_t *frame = pattern_of(sight->frame, self->zoom);
    cairo_set_source(cr, frame);
    cairo_paint(cr);
    cairo_pattern_destroy(frame);
  }
  cairo_set_operator(cr, CAIRO_OPERATOR_MULTIPLY);
  for (int side = 0; side < 2 && !self->session->is_playing; side++)
    if (sight->skins[side].surface) {
      cairo_pattern_t *skin = pattern_of(sight->skins[side], self->zoom);
      gdk_cairo_set_source_rgba(cr, &tints[side]);
      cairo_mask(cr, skin);
      cairo_pattern_destroy(skin);
    }
}

static gboolean draw(GtkWidget *widget, cairo_t *cr) {
  IbEasel *self = IB_EASEL(widget);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.18);
  cairo_paint(cr);
  cairo_save(cr);
  draw_frame(self, cr);
  cairo_restore(cr);

  IbAffine map = to_widget(self);
  self->hand.pixel = 1 / ib_affine_zoom(map);
  cairo_transform(cr,
                  &(cairo_matrix_t){map.x.x, map.x.y, map.y.x, map.y.y, map.shift.x, map.shift.y});
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  ib_draw_trail(cr, &self->hand);
  if (!self->session->is_playing)
    self->tool->draw(&self->hand, cr);
  return GDK_EVENT_PROPAGATE;
}

static void follow_pointer(IbEasel *self, const GdkEvent *event) {
  IbHand *hand = &self->hand;
  double x = 0, y = 0, pressure = -1;
  gdk_event_get_coords(event, &x, &y);
  gdk_event_get_state(event, &hand->modifiers);
  GdkDevice *device = gdk_event_get_source_device(event);
  if (!device || gdk_device_get_source(device) == GDK_SOURCE_MOUSE ||
      !gdk_event_get_axis(event, GDK_AXIS_PRESSURE, &pressure))
    pressure = -1;
  self->pointer = ib_point(x, y);
  hand->pixel = 1 / ib_affine_zoom(to_widget(self));
  hand->at = ib_affine_apply(ib_affine_invert(to_widget(self)), self->pointer);
  hand->is_inside = TRUE;
  if (hand->is_down) {
    g_array_append_vals(hand->trace, &(IbPenSample){hand->at, pressure}, 1);
    hand->has_moved |= ib_distance(hand->at, hand->start) > DRAG_THRESHOLD * hand->pixel;
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void end_gesture(IbEasel *self) {
  self->hand.is_down = FALSE;
  g_clear_pointer(&self->hand.edit, ib_edit_free);
}

static void drop_gesture(IbEasel *self) {
  if (!self->hand.is_down)
    return;
  end_gesture(self);
  g_array_set_size(self->hand.trace, 0);
  ib_session_clear_tweak(self->session);
  refresh(self);
}

void ib_easel_finish(IbEasel *self) {
  drop_gesture(self);
  if (self->tool && self->tool->finish)
    self->tool->finish(&self->hand);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void go_to_rest(IbSession *session) {
  const IbWork *work = ib_session_work(session);
  ib_session_go_to(session, ib_work_key(work, MAX(ib_work_rest_key(work), 0))->time);
}

static void begin_gesture(IbEasel *self, const GdkEvent *event) {
  IbHand *hand = &self->hand;
  if (self->tool->works_at_rest)
    go_to_rest(self->session);
  hand->edit = ib_session_edit(self->session);
  hand->is_down = TRUE;
  hand->has_moved = FALSE;
  hand->start = hand->at;
  g_array_set_size(hand->trace, 0);
  follow_pointer(self, event);

  /* A press may itself commit, which would drop a gesture that was under way. */
  hand->is_down = FALSE;
  hand->is_down = self->tool->press(hand);
  if (!hand->is_down)
    end_gesture(self);
}

static void select_for_menu(IbEasel *self) {
  IbHand *hand = &self->hand;
  IbSession *session = self->session;
  ib_easel_finish(self);
  hand->edit = ib_session_edit(session);
  const IbBone *bones = ib_edit_bones(hand->edit->take, hand->edit->drawing);
  g_autoptr(GArray) selected = ib_session_threads(session, hand->edit->take);
  int thread = ib_hand_thread(hand);
  if (bones && ib_tool_is_for_bones(self->tool)) {
    session->bone = ib_hand_bone(hand, bones, hand->edit->take->skeleton->n);
    ib_session_select_thread(session, 0);
  } else if (thread && !ib_ids_have(selected, thread)) {
    ib_session_select_thread(session, thread);
  }
  end_gesture(self);
}

static gboolean on_press(GtkWidget *widget, GdkEventButton *event) {
  IbEasel *self = IB_EASEL(widget);
  if (event->type != GDK_BUTTON_PRESS || self->hand.is_down)
    return GDK_EVENT_STOP;
  gtk_widget_grab_focus(widget);
  follow_pointer(self, (GdkEvent *)event);
  if (gdk_event_triggers_context_menu((GdkEvent *)event)) {
    gboolean is_handled;
    select_for_menu(self);
    g_signal_emit_by_name(self, "popup-menu", &is_handled);
  } else if (event->button == GDK_BUTTON_PRIMARY) {
    begin_gesture(self, (GdkEvent *)event);
  }
  self->is_panning = event->button == GDK_BUTTON_MIDDLE;
  return GDK_EVENT_STOP;
}

static gboolean on_motion(GtkWidget *widget, GdkEventMotion *event) {
  IbEasel *self = IB_EASEL(widget);
  if (self->is_panning)
    pan(self, ib_sub(ib_point(event->x, event->y), self->pointer));
  follow_pointer(self, (GdkEvent *)event);
  if (self->hand.is_down && self->hand.has_moved && self->tool->drag)
    self->tool->drag(&self->hand);
  return GDK_EVENT_STOP;
}

static gboolean on_release(GtkWidget *widget, GdkEventButton *event) {
  IbEasel *self = IB_EASEL(widget);
  self->is_panning = FALSE;
  if (event->button != GDK_BUTTON_PRIMARY || !self->hand.is_down)
    return GDK_EVENT_STOP;
  self->hand.is_down = FALSE;
  self->tool->release(&self->hand);
  if (ib_session_work(self->session) == self->hand.edit->take->work)
    g_array_set_size(self->hand.trace, 0);
  end_gesture(self);
  gtk_widget_queue_draw(widget);
  return GDK_EVENT_STOP;
}

static gboolean on_leave(GtkWidget *widget, GdkEventCrossing *event G_GNUC_UNUSED) {
  IB_EASEL(widget)->hand.is_inside = FALSE;
  gtk_widget_queue_draw(widget);
  return GDK_EVENT_PROPAGATE;
}

/* As on GIMP's own canvas. */
static gboolean on_scroll(GtkWidget *widget, GdkEventScroll *event) {
  IbEasel *self = IB_EASEL(widget);
  IbPoint steps = ib_scroll_steps(event);
  if (event->state & GDK_CONTROL_MASK) {
    zoom_about(self, ib_point(event->x, event->y), pow(WHEEL_ZOOM, -steps.y));
    refresh(self);
  } else {
    pan(self,
        ib_scale(event->state & GDK_SHIFT_MASK ? ib_point(steps.y, steps.x) : steps, -SCROLL_STEP));
  }
  return GDK_EVENT_STOP;
}

static void on_sight(gpointer data) {
  IbEasel *self = data;
  const IbTake *shown = self->hand.sight->take;
  if (!self->hand.is_down && shown && shown->work == ib_session_work(self->session))
    g_array_set_size(self->hand.trace, 0);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void take_up_tool(IbEasel *self) {
  const IbTool *old = self->tool;
  drop_gesture(self);
  self->tool = self->session->tool;
  if (old && old->finish)
    old->finish(&self->hand);
  g_free(self->hand.state);
  self->hand.state = g_malloc0(self->tool->state_size);
  g_array_set_size(self->hand.trace, 0);
  if (self->tool->works_at_rest)
    go_to_rest(self->session);
}

static void on_change(IbEasel *self, IbChanges changes) {
  if (!self->viewer)
    return;
  if (self->tool != self->session->tool)
    take_up_tool(self);
  if (changes & IB_CHANGED_WORK) {
    drop_gesture(self);
    if (self->fits)
      fit(self);
  }
  if (changes != IB_CHANGED_MESSAGE)
    refresh(self);
}

static void size_allocate(GtkWidget *widget, GtkAllocation *allocation) {
  GTK_WIDGET_CLASS(ib_easel_parent_class)->size_allocate(widget, allocation);
  IbEasel *self = IB_EASEL(widget);
  double zoom = self->zoom;
  if (self->fits)
    fit(self);
  if (self->zoom != zoom)
    refresh(self);
}

/* A stroke needs every place that the pen has been. */
static void realize(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ib_easel_parent_class)->realize(widget);
  g_autoptr(GdkCursor) cursor =
      gdk_cursor_new_for_display(gtk_widget_get_display(widget), GDK_CROSSHAIR);
  gdk_window_set_cursor(gtk_widget_get_window(widget), cursor);
  gdk_window_set_event_compression(gtk_widget_get_window(widget), FALSE);
}

GtkWidget *ib_easel_new(IbSession *session) {
  IbEasel *self = g_object_new(ib_easel_get_type(), "can-focus", TRUE, "expand", TRUE, NULL);
  self->session = self->hand.session = session;
  self->viewer = ib_viewer_new(session, on_sight, self);
  self->hand.sight = ib_viewer_sight(self->viewer);
  ib_name_control(GTK_WIDGET(self), _("Canvas"), NULL);
  ib_session_watch(session, G_CALLBACK(on_change), self);
  return GTK_WIDGET(self);
}

static void ib_easel_init(IbEasel *self) {
  self->zoom = 1;
  self->fits = TRUE;
  self->hand.trace = g_array_new(FALSE, FALSE, sizeof(IbPenSample));
  gtk_widget_set_size_request(GTK_WIDGET(self), 320, 200);
  gtk_widget_add_events(GTK_WIDGET(self), GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                              GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK |
                                              GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
}

static void destroy(GtkWidget *widget) {
  IbEasel *self = IB_EASEL(widget);
  if (self->viewer)
    ib_easel_finish(self);
  g_clear_pointer(&self->viewer, ib_viewer_free);
  g_clear_pointer(&self->hand.trace, g_array_unref);
  g_clear_pointer(&self->hand.state, g_free);
  GTK_WIDGET_CLASS(ib_easel_parent_class)->destroy(widget);
}

static void ib_easel_class_init(IbEaselClass *klass) {
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
  widget->destroy = destroy;
  widget->realize = realize;
  widget->size_allocate = size_allocate;
  widget->draw = draw;
  widget->button_press_event = on_press;
  widget->button_release_event = on_release;
  widget->motion_notify_event = on_motion;
  widget->leave_notify_event = on_leave;
  widget->scroll_event = on_scroll;
}
