/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/canvas-view.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/controls.h"
#include "ui/editor/overlay.h"
#include "ui/editor/viewport.h"

/* Pixels of the screen. */
#define BADGE_MARGIN 6
#define SCROLL_STEP 40
#define DRAG_THRESHOLD 4

#define WHEEL_ZOOM 1.2

struct _IbEasel {
  GtkDrawingArea parent;
  IbSession *session;
  IbViewer *viewer;
  const IbTool *tool; /* whose state the hand has */
  IbHand hand;

  IbViewport view;
  gboolean is_panning;
  IbPoint pointer; /* on the widget */
  guint shown;     /* the number of the sight's frame that was last drawn */
};

G_DEFINE_FINAL_TYPE(IbEasel, ib_easel, GTK_TYPE_DRAWING_AREA)

/* From where strokes and bones lie, through any camera, to the widget. */
static IbAffine to_widget(const IbEasel *self) {
  const IbViewport *view = &self->view;
  IbAffine zoom = {ib_point(view->zoom, 0), ib_point(0, view->zoom), view->origin};
  return ib_affine_then(self->hand.sight->drawing->view, zoom);
}

static void ask_for_sight(IbEasel *self) {
  ib_viewer_update(self->viewer, self->view.zoom * gtk_widget_get_scale_factor(GTK_WIDGET(self)));
}

static void refresh(IbEasel *self) {
  ask_for_sight(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void measure(IbEasel *self) {
  ib_viewport_resize(&self->view, ib_session_work(self->session)->image->canvas,
                     ib_point(gtk_widget_get_allocated_width(GTK_WIDGET(self)),
                              gtk_widget_get_allocated_height(GTK_WIDGET(self))));
}

double ib_easel_get_zoom(IbEasel *self) {
  return self->view.zoom;
}

void ib_easel_set_zoom(IbEasel *self, double zoom) {
  if (zoom == 0)
    ib_viewport_fit(&self->view);
  else
    ib_viewport_zoom(&self->view, ib_scale(self->view.size, 0.5f), zoom);
  refresh(self);
}

void ib_easel_set_panning(IbEasel *self, gboolean is_panning) {
  self->is_panning = is_panning;
}

/* In a corner, once the user has chosen a zoom. */
static void draw_zoom(IbEasel *self, cairo_t *cr) {
  /* Translators: a zoom, in percent. */
  g_autofree char *text = g_strdup_printf(_("%.0f%%"), 100 * self->view.zoom);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
  int width, height;
  pango_layout_get_pixel_size(layout, &width, &height);
  double top = self->view.size.y - height - BADGE_MARGIN;
  cairo_set_source_rgba(cr, 0, 0, 0, 0.6);
  cairo_rectangle(cr, 0, top, width + 2 * BADGE_MARGIN, height + BADGE_MARGIN);
  cairo_fill(cr);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_move_to(cr, BADGE_MARGIN, top + BADGE_MARGIN / 2.0);
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
}

static void draw_overlay(IbEasel *self, cairo_t *cr) {
  IbAffine map = to_widget(self);
  self->hand.pixel = 1 / ib_affine_zoom(map);
  cairo_save(cr);
  cairo_transform(cr,
                  &(cairo_matrix_t){map.x.x, map.x.y, map.y.x, map.y.y, map.shift.x, map.shift.y});
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  if (!self->session->is_playing)
    self->tool->draw(&self->hand, cr);
  ib_draw_trail(cr, &self->hand);
  cairo_restore(cr);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr) {
  IbEasel *self = IB_EASEL(widget);
  const IbSight *sight = self->hand.sight;
  ib_viewport_paint(&self->view, sight, !self->session->is_playing && !self->tool->veils, cr);
  draw_overlay(self, cr);
  if (!self->view.fits)
    draw_zoom(self, cr);
  if (self->shown != sight->number)
    g_debug("Frame shown at 1/%d", sight->frame.scale);
  self->shown = sight->number;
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
  ib_tweak_clear(&self->session->tweak);
  refresh(self);
}

gboolean ib_easel_is_held(IbEasel *self) {
  return self->hand.is_down;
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
    ib_session_select_bone(session, ib_hand_bone(hand, bones, hand->edit->take->skeleton->n));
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
  } else if (event->button == GDK_BUTTON_PRIMARY && !self->is_panning) {
    begin_gesture(self, (GdkEvent *)event);
  }
  self->is_panning |= event->button == GDK_BUTTON_MIDDLE;
  gtk_widget_queue_draw(widget);
  return GDK_EVENT_STOP;
}

static gboolean on_motion(GtkWidget *widget, GdkEventMotion *event) {
  IbEasel *self = IB_EASEL(widget);
  const IbHand *hand = &self->hand;
  if (self->is_panning && hand->is_inside)
    ib_viewport_pan(&self->view, ib_sub(ib_point(event->x, event->y), self->pointer));
  follow_pointer(self, (GdkEvent *)event);
  if (hand->is_down && hand->has_moved && self->tool->drag)
    self->tool->drag(&self->hand);
  /* A tweak shows when its frame is ready. */
  gboolean is_tracing = hand->is_down && !ib_tweak_is_set(&self->session->tweak);
  if (self->is_panning || is_tracing || self->tool->shows_pointer)
    gtk_widget_queue_draw(widget);
  return GDK_EVENT_STOP;
}

static gboolean on_release(GtkWidget *widget, GdkEventButton *event) {
  IbEasel *self = IB_EASEL(widget);
  self->is_panning &= event->button != GDK_BUTTON_MIDDLE;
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
  IbPoint way = event->state & GDK_SHIFT_MASK ? ib_point(steps.y, steps.x) : steps;
  if (event->state & GDK_CONTROL_MASK)
    ib_viewport_zoom(&self->view, ib_point(event->x, event->y),
                     self->view.zoom * pow(WHEEL_ZOOM, -steps.y));
  else
    ib_viewport_pan(&self->view, ib_scale(way, -SCROLL_STEP));
  refresh(self);
  return GDK_EVENT_STOP;
}

/* It would be in the way over the picture, so it shows only around it. */
static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip) {
  IbRect under = ib_rect_intersect(ib_viewport_rect(&IB_EASEL(widget)->view), (IbRect){x, y, 1, 1});
  return (by_keyboard || ib_rect_is_empty(under)) &&
         GTK_WIDGET_CLASS(ib_easel_parent_class)->query_tooltip(widget, x, y, by_keyboard, tooltip);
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
    measure(self);
  }
  if (changes == IB_CHANGED_TIME || changes == IB_CHANGED_TWEAK)
    ask_for_sight(self);
  else if (changes != IB_CHANGED_MESSAGE)
    refresh(self);
}

static void size_allocate(GtkWidget *widget, GtkAllocation *allocation) {
  GTK_WIDGET_CLASS(ib_easel_parent_class)->size_allocate(widget, allocation);
  IbEasel *self = IB_EASEL(widget);
  double zoom = self->view.zoom;
  measure(self);
  if (self->view.zoom != zoom)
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
  ib_name_control(GTK_WIDGET(self), _("Canvas"),
                  _("The frame at the playhead. Ctrl+scroll zooms. To pan, scroll, or hold Space "
                    "or the middle button."));
  ib_session_watch(session, G_CALLBACK(on_change), self);
  return GTK_WIDGET(self);
}

static void ib_easel_init(IbEasel *self) {
  self->view = (IbViewport){.zoom = 1, .fits = TRUE};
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
  widget->query_tooltip = query_tooltip;
  widget->button_press_event = on_press;
  widget->button_release_event = on_release;
  widget->motion_notify_event = on_motion;
  widget->leave_notify_event = on_leave;
  widget->scroll_event = on_scroll;
}
