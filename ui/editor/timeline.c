/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/timeline.h"

#include <glib/gi18n-lib.h>

#include "core/edit/keys.h"
#include "ui/editor/controls.h"
#include "ui/editor/overlay.h"

/* Pixels. */
#define RULER_HEIGHT 20
#define LANE_HEIGHT 28
#define LANE_MIDDLE (RULER_HEIGHT + LANE_HEIGHT / 2.0)
#define INSET 20
#define KEY_RADIUS 8
#define MIN_LABEL_SPACING 64
#define MIN_TICK_SPACING 4
#define DRAG_THRESHOLD 4

/* Milliseconds: the least that shows, and the least room after the last key. */
#define MIN_SPAN 4000
#define END_MARGIN 1000

#define MAX_ZOOM 200
#define WHEEL_ZOOM 1.25

struct _IbTimeline {
  GtkDrawingArea parent;
  IbSession *session;
  double full_span; /* milliseconds that show at a zoom of 1 */
  double zoom, start;

  gboolean is_holding_keys;
  double press_x, grabbed_time; /* of the key that was pressed */
  gboolean has_moved;
  double shift; /* milliseconds by which the selected keys are being dragged */
};

G_DEFINE_FINAL_TYPE(IbTimeline, ib_timeline, GTK_TYPE_DRAWING_AREA)

static double pixels_per_ms(IbTimeline *self) {
  return MAX(gtk_widget_get_allocated_width(GTK_WIDGET(self)) - 2 * INSET, 1) * self->zoom /
         self->full_span;
}

static double x_of(IbTimeline *self, double time) {
  return INSET + (time - self->start) * pixels_per_ms(self);
}

static double time_of(IbTimeline *self, double x) {
  return self->start + (x - INSET) / pixels_per_ms(self);
}

static double shown_time(const IbTimeline *self, const IbKey *key) {
  return key->time + (ib_ids_have(self->session->keys, key->id) ? self->shift : 0);
}

static void set_text_color(cairo_t *cr, GtkWidget *widget, double alpha) {
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget),
                              gtk_widget_get_state_flags(widget), &color);
  cairo_set_source_rgba(cr, color.red, color.green, color.blue, alpha);
}

/* Milliseconds between labels: 1, 2 or 5 times a power of ten. */
static double label_step(IbTimeline *self) {
  double least = MAX(MIN_LABEL_SPACING / pixels_per_ms(self), 10);
  double power = pow(10, floor(log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void draw_ruler(IbTimeline *self, cairo_t *cr) {
  GtkWidget *widget = GTK_WIDGET(self);
  double step = label_step(self);
  for (int i = (int)(self->start / step);
       x_of(self, i * step) < gtk_widget_get_allocated_width(widget); i++) {
    double x = round(x_of(self, i * step));
    /* Translators: a time in seconds, on a ruler. */
    g_autofree char *text = g_strdup_printf(_("%g s"), i * step / 1000);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    g_autoptr(PangoAttrList) small = pango_attr_list_new();
    pango_attr_list_insert(small, pango_attr_scale_new(PANGO_SCALE_SMALL));
    pango_layout_set_attributes(layout, small);
    set_text_color(cr, widget, 0.75);
    cairo_move_to(cr, x + 8, 3);
    if (x + MIN_LABEL_SPACING < gtk_widget_get_allocated_width(widget))
      pango_cairo_show_layout(cr, layout);
    set_text_color(cr, widget, 0.35);
    cairo_rectangle(cr, x, 5, 1, RULER_HEIGHT - 5);
    cairo_fill(cr);
  }
}

static void draw_frames(IbTimeline *self, cairo_t *cr) {
  const IbPreparedScene *prepared = self->session->prepared;
  if (!prepared || !ib_prepared_moves(prepared) || self->has_moved)
    return;
  double left = x_of(self, ib_scene_key(prepared->scene, 0)->time), last = -G_MAXDOUBLE;
  cairo_set_source_rgba(cr, ib_accent_color.red, ib_accent_color.green, ib_accent_color.blue, 0.3);
  cairo_rectangle(cr, left, LANE_MIDDLE - 6, x_of(self, ib_prepared_end(prepared)) - left, 12);
  cairo_fill(cr);
  const IbTiming *timing = ib_plan_timing(prepared->plan);
  for (guint i = 0; i < timing->frames->len; i++) {
    double x = round(x_of(self, ib_timing_frame(timing, i)->time));
    if (x - last < MIN_TICK_SPACING)
      continue;
    cairo_rectangle(cr, x, LANE_MIDDLE - 3, 1, 6);
    last = x;
  }
  set_text_color(cr, GTK_WIDGET(self), 0.5);
  cairo_fill(cr);
}

static void draw_key(IbTimeline *self, cairo_t *cr, const IbKey *key) {
  double x = round(x_of(self, shown_time(self, key))) + 0.5;
  cairo_move_to(cr, x - KEY_RADIUS, LANE_MIDDLE);
  cairo_line_to(cr, x, LANE_MIDDLE - KEY_RADIUS);
  cairo_line_to(cr, x + KEY_RADIUS, LANE_MIDDLE);
  cairo_line_to(cr, x, LANE_MIDDLE + KEY_RADIUS);
  cairo_close_path(cr);
  if (ib_ids_have(self->session->keys, key->id))
    gdk_cairo_set_source_rgba(cr, &ib_highlight_color);
  else
    cairo_set_source_rgb(cr, 0.95, 0.95, 0.95);
  cairo_fill_preserve(cr);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.7);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
}

static void draw_playhead(IbTimeline *self, cairo_t *cr) {
  double time = self->has_moved ? self->grabbed_time + self->shift : self->session->time;
  double x = round(x_of(self, time)) + 0.5;
  gdk_cairo_set_source_rgba(cr, &ib_accent_color);
  cairo_rectangle(cr, x - 1, 0, 2, RULER_HEIGHT + LANE_HEIGHT);
  cairo_fill(cr);
  cairo_move_to(cr, x - 6, 0);
  cairo_line_to(cr, x + 6, 0);
  cairo_line_to(cr, x, 10);
  cairo_fill(cr);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr) {
  IbTimeline *self = IB_TIMELINE(widget);
  const IbScene *scene = ib_session_scene(self->session);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.14);
  cairo_rectangle(cr, 0, RULER_HEIGHT, gtk_widget_get_allocated_width(widget), LANE_HEIGHT);
  cairo_fill(cr);
  draw_ruler(self, cr);
  draw_frames(self, cr);
  draw_playhead(self, cr);
  for (guint k = 0; k < ib_scene_n_keys(scene); k++)
    draw_key(self, cr, ib_scene_key(scene, k));
  return GDK_EVENT_PROPAGATE;
}

/* The key within `reach` pixels of x, or -1. */
static int key_near(IbTimeline *self, double x, double reach) {
  const IbScene *scene = ib_session_scene(self->session);
  int nearest = -1;
  for (guint k = 0; k < ib_scene_n_keys(scene); k++) {
    double distance = fabs(x_of(self, ib_scene_key(scene, k)->time) - x);
    if (distance <= reach) {
      reach = distance;
      nearest = (int)k;
    }
  }
  return nearest;
}

static void scrub(IbTimeline *self, double x) {
  const IbScene *scene = ib_session_scene(self->session);
  int key = key_near(self, x, DRAG_THRESHOLD);
  ib_session_go_to(self->session, key >= 0 ? ib_scene_key(scene, key)->time
                                           : ib_scene_snap(scene, time_of(self, x)));
}

static void grab_key(IbTimeline *self, guint index, GdkModifierType modifiers) {
  IbSession *session = self->session;
  const IbScene *scene = ib_session_scene(session);
  const IbKey *key = ib_scene_key(scene, index);
  if (modifiers & GDK_CONTROL_MASK)
    ib_ids_toggle(session->keys, key->id);
  else if (ib_ids_have(session->keys, key->id))
    ib_session_go_to(session, key->time);
  else
    ib_session_show_key(session, index);
  for (guint k = index; modifiers & GDK_SHIFT_MASK && k < ib_scene_n_keys(scene); k++)
    ib_ids_add(session->keys, ib_scene_key(scene, k)->id);
  self->is_holding_keys = ib_ids_have(session->keys, key->id);
  self->grabbed_time = key->time;
  ib_session_select_stroke_chain(session, 0);
}

static gboolean on_press(GtkWidget *widget, GdkEventButton *event) {
  IbTimeline *self = IB_TIMELINE(widget);
  int key = event->y > RULER_HEIGHT ? key_near(self, event->x, KEY_RADIUS + 1) : -1;
  gboolean wants_menu = gdk_event_triggers_context_menu((GdkEvent *)event), is_handled;
  if (event->type != GDK_BUTTON_PRESS || (event->button != GDK_BUTTON_PRIMARY && !wants_menu))
    return GDK_EVENT_STOP;
  gtk_widget_grab_focus(widget);
  self->press_x = event->x;
  if (key >= 0)
    grab_key(self, key, event->state);
  else
    scrub(self, event->x);
  self->is_holding_keys &= !wants_menu;
  if (wants_menu)
    g_signal_emit_by_name(self, "popup-menu", &is_handled);
  return GDK_EVENT_STOP;
}

static void drag_keys(IbTimeline *self, double x) {
  const IbScene *scene = ib_session_scene(self->session);
  self->has_moved |= fabs(x - self->press_x) > DRAG_THRESHOLD;
  if (!self->has_moved)
    return;
  self->shift =
      ib_scene_snap(scene, self->grabbed_time + (x - self->press_x) / pixels_per_ms(self)) -
      self->grabbed_time;
  for (guint k = 0; k < ib_scene_n_keys(scene); k++)
    if (ib_ids_have(self->session->keys, ib_scene_key(scene, k)->id))
      self->shift = MAX(self->shift, -ib_scene_key(scene, k)->time);
  ib_session_inform(self->session, _("Moving the key to %.2f s"),
                    (self->grabbed_time + self->shift) / 1000);
}

static gboolean on_motion(GtkWidget *widget, GdkEventMotion *event) {
  IbTimeline *self = IB_TIMELINE(widget);
  if (self->is_holding_keys) {
    drag_keys(self, event->x);
  } else if (!(event->state & GDK_CONTROL_MASK)) {
    self->session->is_scrubbing = TRUE;
    scrub(self, event->x);
  }
  return GDK_EVENT_STOP;
}

static gboolean on_release(GtkWidget *widget, GdkEventButton *event) {
  if (event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_STOP;
  IbTimeline *self = IB_TIMELINE(widget);
  IbSession *session = self->session;
  double shift = self->shift;
  gboolean is_plain_click = self->is_holding_keys && !self->has_moved &&
                            !(event->state & (GDK_CONTROL_MASK | GDK_SHIFT_MASK));
  int key = ib_scene_key_at(ib_session_scene(session), self->grabbed_time);
  self->is_holding_keys = self->has_moved = session->is_scrubbing = FALSE;
  self->shift = 0;
  if (shift != 0) {
    g_autoptr(IbEdit) edit = ib_session_edit(session);
    ib_edit_move_keys(edit, session->keys, shift);
    ib_session_commit(session, edit, NULL);
  } else if (is_plain_click && key >= 0) {
    ib_session_show_key(session, key);
  }
  ib_session_clear_message(session);
  ib_session_notify(session, IB_CHANGED_TIME);
  return GDK_EVENT_STOP;
}

static void scroll_to(IbTimeline *self, double start) {
  self->start = CLAMP(start, 0, self->full_span - self->full_span / self->zoom);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean on_scroll(GtkWidget *widget, GdkEventScroll *event) {
  IbTimeline *self = IB_TIMELINE(widget);
  IbPoint steps = ib_scroll_steps(event);
  double fixed = time_of(self, event->x);
  if (event->state & GDK_CONTROL_MASK)
    self->zoom = CLAMP(self->zoom * pow(WHEEL_ZOOM, -steps.y), 1, MAX_ZOOM);
  else
    fixed += (steps.x + steps.y) * MIN_LABEL_SPACING / pixels_per_ms(self);
  scroll_to(self, fixed - (event->x - INSET) / pixels_per_ms(self));
  return GDK_EVENT_STOP;
}

/* The scale changes in steps of a second, and never under the pointer. */
static void on_change(IbTimeline *self, IbChanges changes, IbSession *session) {
  const IbScene *scene = ib_session_scene(session);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (session->is_scrubbing || self->is_holding_keys)
    return;
  double end = ib_scene_last_key(scene)->time +
               MAX(END_MARGIN, ib_scene_duration(scene, ib_scene_n_keys(scene) - 1));
  end = session->prepared ? MAX(end, ib_prepared_end(session->prepared)) : end;
  self->full_span = MAX(END_MARGIN * ceil(MAX(end, session->time) / END_MARGIN), MIN_SPAN);
  double span = self->full_span / self->zoom;
  gboolean is_out_of_view = session->time < self->start || session->time > self->start + span;
  scroll_to(self,
            changes & IB_CHANGED_TIME && is_out_of_view ? session->time - span / 10 : self->start);
}

/* The tooltip would cover the thumbnails, so it shows only over a key. */
static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip) {
  gboolean is_on_key = y > RULER_HEIGHT && key_near(IB_TIMELINE(widget), x, KEY_RADIUS) >= 0;
  return (by_keyboard || is_on_key) && GTK_WIDGET_CLASS(ib_timeline_parent_class)
                                           ->query_tooltip(widget, x, y, by_keyboard, tooltip);
}

GtkWidget *ib_timeline_new(IbSession *session) {
  IbTimeline *self = g_object_new(ib_timeline_get_type(), "can-focus", TRUE, NULL);
  self->session = session;
  ib_name_control(GTK_WIDGET(self), _("Timeline"),
                  _("Drag a key to retime it, with Shift to take later keys along. Ctrl+click "
                    "selects several. Drag elsewhere to scrub; Ctrl+scroll zooms."));
  ib_session_watch(session, G_CALLBACK(on_change), self);
  return GTK_WIDGET(self);
}

static void ib_timeline_init(IbTimeline *self) {
  self->zoom = 1;
  gtk_widget_set_size_request(GTK_WIDGET(self), -1, RULER_HEIGHT + LANE_HEIGHT);
  gtk_widget_add_events(GTK_WIDGET(self), GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                              GDK_BUTTON1_MOTION_MASK | GDK_SCROLL_MASK |
                                              GDK_SMOOTH_SCROLL_MASK);
}

static void ib_timeline_class_init(IbTimelineClass *klass) {
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
  widget->draw = draw;
  widget->query_tooltip = query_tooltip;
  widget->button_press_event = on_press;
  widget->button_release_event = on_release;
  widget->motion_notify_event = on_motion;
  widget->scroll_event = on_scroll;
}
