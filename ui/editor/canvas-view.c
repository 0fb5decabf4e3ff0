/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/canvas-view.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/canvas-renderer.h"
#include "ui/editor/controls.h"
#include "ui/editor/overlay.h"
#include "ui/editor/viewport.h"
#include "ui/problem-outlines.h"

/* Pixels of the screen. */
#define BADGE_MARGIN 6
#define SCROLL_STEP 40
#define DRAG_THRESHOLD 4

#define WHEEL_ZOOM 1.2

struct _IbCanvasView {
  GtkDrawingArea parent;
  IbSession *session;
  IbCanvasRenderer *renderer;
  const IbTool *tool; /* the one whose state is in `context` */
  IbToolContext context;

  IbViewport view;
  gboolean is_panning;
  IbPoint pointer; /* in the widget's pixels */
  guint shown;     /* the content's `number` when it was last drawn */
};

G_DEFINE_FINAL_TYPE(IbCanvasView, ib_canvas_view, GTK_TYPE_DRAWING_AREA)

static IbAffine canvas_to_widget(const IbCanvasView *self) {
  const IbViewport *view = &self->view;
  IbAffine zoom = {ib_point(view->zoom, 0), ib_point(0, view->zoom), view->origin};
  return ib_affine_then(self->context.content->list->view, zoom);
}

/* The transform from the tool's points, through any placement and camera, to the widget. */
static IbAffine to_widget(const IbCanvasView *self) {
  const IbDrawing *active =
      ib_draw_list_find(self->context.content->list, ib_session_scene(self->session)->active->id);
  return active && !self->tool->places ? ib_affine_then(active->transform, canvas_to_widget(self))
                                       : canvas_to_widget(self);
}

static void request_content(IbCanvasView *self) {
  ib_canvas_renderer_update(self->renderer,
                            self->view.zoom * gtk_widget_get_scale_factor(GTK_WIDGET(self)));
}

static void refresh(IbCanvasView *self) {
  request_content(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void resize_viewport(IbCanvasView *self) {
  ib_viewport_resize(&self->view, ib_session_scene(self->session)->image->canvas,
                     ib_point(gtk_widget_get_allocated_width(GTK_WIDGET(self)),
                              gtk_widget_get_allocated_height(GTK_WIDGET(self))));
}

double ib_canvas_view_get_zoom(IbCanvasView *self) {
  return self->view.zoom;
}

void ib_canvas_view_set_zoom(IbCanvasView *self, double zoom) {
  ib_viewport_zoom(&self->view, ib_scale(self->view.size, 0.5f), zoom);
  refresh(self);
}

void ib_canvas_view_fit(IbCanvasView *self, gboolean takes_all) {
  const IbCanvasContent *content = self->context.content;
  ib_viewport_show(&self->view, takes_all && content->prepared
                                    ? ib_scene_reach(content->prepared->scene, content->list)
                                    : self->view.canvas);
  refresh(self);
}

void ib_canvas_view_set_panning(IbCanvasView *self, gboolean is_panning) {
  self->is_panning = is_panning;
}

/* Shows the zoom as a percentage in the bottom left corner. */
static void draw_zoom(IbCanvasView *self, cairo_t *cr) {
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

static void draw_overlay(IbCanvasView *self, cairo_t *cr) {
  IbAffine map = to_widget(self);
  if (!(ib_affine_zoom(map) > 0))
    return;
  self->context.pixel = 1 / ib_affine_zoom(map);
  cairo_save(cr);
  cairo_transform(cr,
                  &(cairo_matrix_t){map.x.x, map.x.y, map.y.x, map.y.y, map.shift.x, map.shift.y});
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  if (!self->session->is_playing)
    self->tool->draw(&self->context, cr);
  if (!self->tool->places)
    ib_draw_trail(cr, &self->context);
  cairo_restore(cr);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr) {
  IbCanvasView *self = IB_CANVAS_VIEW(widget);
  const IbCanvasContent *content = self->context.content;
  ib_viewport_paint(&self->view, content, !self->session->is_playing && !self->tool->fades_canvas,
                    cr);
  draw_overlay(self, cr);
  ib_paint_problem_outlines(cr, content->problem_boxes, self->view.canvas,
                            ib_viewport_rect(&self->view));
  if (!self->view.fits)
    draw_zoom(self, cr);
  if (self->shown != content->number)
    g_debug("Frame shown at 1/%d", content->frame.scale);
  self->shown = content->number;
  return GDK_EVENT_PROPAGATE;
}

static void track_pointer(IbCanvasView *self, const GdkEvent *event) {
  IbToolContext *context = &self->context;
  double x = 0, y = 0, pressure = -1;
  gdk_event_get_coords(event, &x, &y);
  gdk_event_get_state(event, &context->modifiers);
  GdkDevice *device = gdk_event_get_source_device(event);
  if (!device || gdk_device_get_source(device) == GDK_SOURCE_MOUSE ||
      !gdk_event_get_axis(event, GDK_AXIS_PRESSURE, &pressure))
    pressure = -1;
  self->pointer = ib_point(x, y);
  context->pixel = 1 / ib_affine_zoom(to_widget(self));
  context->at = ib_affine_apply(ib_affine_invert(to_widget(self)), self->pointer);
  context->on_canvas = ib_affine_apply(ib_affine_invert(canvas_to_widget(self)), self->pointer);
  context->is_inside = TRUE;
  if (context->is_down) {
    g_array_append_vals(context->samples, &(IbPenSample){context->at, pressure}, 1);
    context->has_moved |=
        ib_distance(context->at, context->start) > DRAG_THRESHOLD * context->pixel;
  }
}

static void end_gesture(IbCanvasView *self) {
  self->context.is_down = FALSE;
  g_clear_pointer(&self->context.edit, ib_edit_free);
}

static void cancel_gesture(IbCanvasView *self) {
  if (!self->context.is_down)
    return;
  end_gesture(self);
  g_array_set_size(self->context.samples, 0);
  ib_session_drop_tweak(self->session);
  refresh(self);
}

gboolean ib_canvas_view_is_dragging(IbCanvasView *self) {
  return self->context.is_down;
}

void ib_canvas_view_finish(IbCanvasView *self) {
  cancel_gesture(self);
  if (self->tool && self->tool->finish)
    self->tool->finish(&self->context);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void begin_gesture(IbCanvasView *self, const GdkEvent *event) {
  IbToolContext *context = &self->context;
  context->edit = ib_session_edit(self->session);
  context->is_down = TRUE;
  context->has_moved = FALSE;
  context->start = context->at;
  g_array_set_size(context->samples, 0);
  track_pointer(self, event);

  /* The tool's press() may commit an edit, and a change of scene cancels any gesture that is
   * down. */
  context->is_down = FALSE;
  context->is_down = self->tool->press(context);
  if (!context->is_down)
    end_gesture(self);
}

static void select_for_menu(IbCanvasView *self) {
  IbToolContext *context = &self->context;
  IbSession *session = self->session;
  ib_canvas_view_finish(self);
  context->edit = ib_session_edit(session);
  gboolean shows_rest = self->tool->works_at_rest && context->edit->prepared->skeleton;
  const IbBone *bones = shows_rest ? context->edit->prepared->skeleton->bones
                                   : ib_edit_bones(context->edit->prepared, context->edit->drawing);
  g_autoptr(GArray) selected = ib_session_stroke_chains(session, context->edit->prepared);
  int chain = ib_pick_stroke_chain(context);
  if (self->tool->places) {
    ib_select_track_under(context);
  } else if (bones && ib_tool_is_for_bones(self->tool)) {
    ib_session_select_bone(session,
                           ib_pick_bone(context, bones, context->edit->prepared->skeleton->n));
  } else if (chain && !ib_ids_have(selected, chain)) {
    ib_session_select_stroke_chain(session, chain);
  }
  end_gesture(self);
}

static gboolean on_press(GtkWidget *widget, GdkEventButton *event) {
  IbCanvasView *self = IB_CANVAS_VIEW(widget);
  if (event->type != GDK_BUTTON_PRESS || self->context.is_down)
    return GDK_EVENT_STOP;
  gtk_widget_grab_focus(widget);
  track_pointer(self, (GdkEvent *)event);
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
  IbCanvasView *self = IB_CANVAS_VIEW(widget);
  const IbToolContext *context = &self->context;
  if (self->is_panning && context->is_inside)
    ib_viewport_pan(&self->view, ib_sub(ib_point(event->x, event->y), self->pointer));
  track_pointer(self, (GdkEvent *)event);
  if (context->is_down && context->has_moved && self->tool->drag)
    self->tool->drag(&self->context);
  /* A drag that sets a tweak is redrawn when its frame has been rendered. */
  gboolean is_tracing = context->is_down && !ib_tweak_is_set(&self->session->tweak);
  if (self->is_panning || is_tracing || self->tool->shows_pointer)
    gtk_widget_queue_draw(widget);
  return GDK_EVENT_STOP;
}

static gboolean on_release(GtkWidget *widget, GdkEventButton *event) {
  IbCanvasView *self = IB_CANVAS_VIEW(widget);
  self->is_panning &= event->button != GDK_BUTTON_MIDDLE;
  if (event->button != GDK_BUTTON_PRIMARY || !self->context.is_down)
    return GDK_EVENT_STOP;
  self->context.is_down = FALSE;
  self->tool->release(&self->context);
  if (ib_session_scene(self->session) == self->context.edit->prepared->scene)
    g_array_set_size(self->context.samples, 0);
  end_gesture(self);
  gtk_widget_queue_draw(widget);
  return GDK_EVENT_STOP;
}

static gboolean on_leave(GtkWidget *widget, GdkEventCrossing *event G_GNUC_UNUSED) {
  IB_CANVAS_VIEW(widget)->context.is_inside = FALSE;
  gtk_widget_queue_draw(widget);
  return GDK_EVENT_PROPAGATE;
}

/* The wheel and its modifiers work as on GIMP's own canvas. */
static gboolean on_scroll(GtkWidget *widget, GdkEventScroll *event) {
  IbCanvasView *self = IB_CANVAS_VIEW(widget);
  IbPoint steps = ib_scroll_steps(event);
  IbPoint direction = event->state & ib_extend_mask() ? ib_point(steps.y, steps.x) : steps;
  if (event->state & ib_primary_mask())
    ib_viewport_zoom(&self->view, ib_point(event->x, event->y),
                     self->view.zoom * pow(WHEEL_ZOOM, -steps.y));
  else
    ib_viewport_pan(&self->view, ib_scale(direction, -SCROLL_STEP));
  refresh(self);
  return GDK_EVENT_STOP;
}

/* The tooltip would hide the picture, so it shows only over the surround. */
static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip) {
  IbRect under =
      ib_rect_intersect(ib_viewport_rect(&IB_CANVAS_VIEW(widget)->view), (IbRect){x, y, 1, 1});
  return (by_keyboard || ib_rect_is_empty(under)) &&
         GTK_WIDGET_CLASS(ib_canvas_view_parent_class)
             ->query_tooltip(widget, x, y, by_keyboard, tooltip);
}

static void on_content(gpointer data) {
  IbCanvasView *self = data;
  const IbPreparedScene *shown = self->context.content->prepared;
  if (!self->context.is_down && shown && shown->scene == ib_session_scene(self->session))
    g_array_set_size(self->context.samples, 0);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void switch_tool(IbCanvasView *self) {
  const IbTool *old = self->tool;
  cancel_gesture(self);
  self->tool = self->session->tool;
  if (old && old->finish)
    old->finish(&self->context);
  g_free(self->context.state);
  self->context.state = g_malloc0(self->tool->state_size);
  g_array_set_size(self->context.samples, 0);
}

static void on_change(IbCanvasView *self, IbChanges changes) {
  if (!self->renderer)
    return;
  if (self->tool != self->session->tool)
    switch_tool(self);
  if (changes & IB_CHANGED_SCENE) {
    cancel_gesture(self);
    resize_viewport(self);
  }
  if (changes == IB_CHANGED_TIME || changes == IB_CHANGED_TWEAK)
    request_content(self);
  else if (changes != IB_CHANGED_MESSAGE)
    refresh(self);
}

static void size_allocate(GtkWidget *widget, GtkAllocation *allocation) {
  GTK_WIDGET_CLASS(ib_canvas_view_parent_class)->size_allocate(widget, allocation);
  IbCanvasView *self = IB_CANVAS_VIEW(widget);
  double zoom = self->view.zoom;
  resize_viewport(self);
  if (self->view.zoom != zoom)
    refresh(self);
}

/* Motion events are not compressed, as a stroke needs every sample from the pen. */
static void realize(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ib_canvas_view_parent_class)->realize(widget);
  g_autoptr(GdkCursor) cursor =
      gdk_cursor_new_for_display(gtk_widget_get_display(widget), GDK_CROSSHAIR);
  gdk_window_set_cursor(gtk_widget_get_window(widget), cursor);
  gdk_window_set_event_compression(gtk_widget_get_window(widget), FALSE);
}

GtkWidget *ib_canvas_view_new(IbSession *session) {
  IbCanvasView *self =
      g_object_new(ib_canvas_view_get_type(), "can-focus", TRUE, "expand", TRUE, NULL);
  self->session = self->context.session = session;
  self->renderer = ib_canvas_renderer_new(session, on_content, self);
  self->context.content = ib_canvas_renderer_content(self->renderer);
  ib_name_control(GTK_WIDGET(self), _("Canvas"),
                  _("The frame at the playhead. Ctrl+scroll zooms. To pan, scroll, or hold Space "
                    "or the middle button."));
  ib_session_watch(session, G_CALLBACK(on_change), self);
  return GTK_WIDGET(self);
}

static void ib_canvas_view_init(IbCanvasView *self) {
  self->view = (IbViewport){.zoom = 1, .fits = TRUE};
  self->context.samples = g_array_new(FALSE, FALSE, sizeof(IbPenSample));
  gtk_widget_set_size_request(GTK_WIDGET(self), 320, 200);
  gtk_widget_add_events(GTK_WIDGET(self), GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                              GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK |
                                              GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
}

static void destroy(GtkWidget *widget) {
  IbCanvasView *self = IB_CANVAS_VIEW(widget);
  if (self->renderer)
    ib_canvas_view_finish(self);
  g_clear_pointer(&self->renderer, ib_canvas_renderer_free);
  g_clear_pointer(&self->context.samples, g_array_unref);
  g_clear_pointer(&self->context.state, g_free);
  GTK_WIDGET_CLASS(ib_canvas_view_parent_class)->destroy(widget);
}

static void ib_canvas_view_class_init(IbCanvasViewClass *klass) {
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
