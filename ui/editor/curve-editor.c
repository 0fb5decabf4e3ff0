/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/curve-editor.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/controls.h"
#include "ui/editor/overlay.h"
#include "ui/editor/time-axis.h"

/* Pixels: the graph's size, the room at its sides, and that above and below it for an overshoot. */
#define WIDTH 200
#define HEIGHT 130
#define MARGIN 24
#define HEADROOM 84
#define HANDLE_RADIUS 6

#define STEPS 100
#define MAX_TICKS 60
#define NUDGE 0.05

struct _IbCurveEditor {
  GtkDrawingArea parent;
  IbEasing easing;
  IbTimingCurve curve;
  int frames;
  int handle; /* 0 or 1: the one that was last held */
  gboolean is_dragging;
};

G_DEFINE_FINAL_TYPE(IbCurveEditor, ib_curve_editor, GTK_TYPE_DRAWING_AREA)

static guint changed_signal;

static IbPoint to_widget(double time, double progress) {
  return ib_point(MARGIN + WIDTH * time, HEADROOM + HEIGHT * (1 - progress));
}

IbTimingCurve ib_curve_editor_get(IbCurveEditor *self) {
  return self->curve.is_given ? self->curve : ib_easing_curve(self->easing);
}

void ib_curve_editor_set(IbCurveEditor *self, IbEasing easing, IbTimingCurve curve, int frames) {
  if (self->is_dragging)
    return;
  self->easing = easing;
  self->curve = curve;
  self->frames = CLAMP(frames, 1, MAX_TICKS);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* A handle of a curve from a script may lie beyond the widget, and is then shown at its edge. */
static IbPoint handle_place(IbCurveEditor *self, int handle) {
  IbTimingCurve curve = ib_curve_editor_get(self);
  IbPoint at = handle ? to_widget(curve.x2, curve.y2) : to_widget(curve.x1, curve.y1);
  return ib_point(at.x, CLAMP(at.y, HANDLE_RADIUS, HEIGHT + 2 * HEADROOM - HANDLE_RADIUS));
}

static void move_handle(IbCurveEditor *self, IbPoint to) {
  to.y = CLAMP(to.y, HANDLE_RADIUS, HEIGHT + 2 * HEADROOM - HANDLE_RADIUS);
  self->curve = ib_curve_editor_get(self);
  *(self->handle ? &self->curve.x2 : &self->curve.x1) =
      roundf(100 * ib_clamp01((to.x - MARGIN) / WIDTH)) / 100;
  *(self->handle ? &self->curve.y2 : &self->curve.y1) =
      roundf(100 * (1 - (to.y - HEADROOM) / HEIGHT)) / 100;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void draw_graph(IbCurveEditor *self, cairo_t *cr) {
  GtkWidget *widget = GTK_WIDGET(self);
  cairo_set_line_width(cr, 1);
  cairo_rectangle(cr, MARGIN - 0.5, HEADROOM - 0.5, WIDTH + 1, HEIGHT + 1);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.14);
  cairo_fill_preserve(cr);
  ib_set_text_color(cr, widget, 0.3);
  cairo_stroke(cr);
  for (int i = 0; i <= self->frames; i++) {
    IbPoint at = to_widget(1, ib_ease_with(self->easing, &self->curve, (double)i / self->frames));
    cairo_rectangle(cr, at.x + 8, roundf(at.y) - 0.5, 10, 1);
  }
  ib_set_text_color(cr, widget, 0.7);
  cairo_fill(cr);
  for (int i = 0; i <= STEPS; i++) {
    IbPoint at =
        to_widget((double)i / STEPS, ib_ease_with(self->easing, &self->curve, (double)i / STEPS));
    cairo_line_to(cr, at.x, at.y);
  }
  gdk_cairo_set_source_rgba(cr, &ib_accent_color);
  cairo_set_line_width(cr, 2.5);
  cairo_stroke(cr);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr) {
  IbCurveEditor *self = IB_CURVE_EDITOR(widget);
  draw_graph(self, cr);
  gdk_cairo_set_source_rgba(cr, &ib_highlight_color);
  cairo_set_line_width(cr, 1.5);
  for (int handle = 0; handle < 2; handle++) {
    IbPoint end = to_widget(handle, handle), at = handle_place(self, handle);
    cairo_move_to(cr, end.x, end.y);
    cairo_line_to(cr, at.x, at.y);
    cairo_stroke(cr);
    cairo_arc(cr, at.x, at.y, HANDLE_RADIUS - (handle != self->handle), 0, 2 * G_PI);
    cairo_fill(cr);
  }
  return GDK_EVENT_PROPAGATE;
}

static gboolean on_press(GtkWidget *widget, GdkEventButton *event) {
  IbCurveEditor *self = IB_CURVE_EDITOR(widget);
  IbPoint at = ib_point(event->x, event->y);
  self->handle = ib_distance(at, handle_place(self, 1)) < ib_distance(at, handle_place(self, 0));
  gtk_widget_grab_focus(widget);
  gtk_widget_queue_draw(widget);
  return GDK_EVENT_STOP;
}

static gboolean on_motion(GtkWidget *widget, GdkEventMotion *event) {
  IB_CURVE_EDITOR(widget)->is_dragging = TRUE;
  move_handle(IB_CURVE_EDITOR(widget), ib_point(event->x, event->y));
  return GDK_EVENT_STOP;
}

static gboolean on_release(GtkWidget *widget, GdkEventButton *event G_GNUC_UNUSED) {
  IbCurveEditor *self = IB_CURVE_EDITOR(widget);
  if (self->is_dragging) {
    self->is_dragging = FALSE;
    g_signal_emit(self, changed_signal, 0);
  }
  return GDK_EVENT_STOP;
}

static gboolean on_key(GtkWidget *widget, GdkEventKey *event) {
  IbCurveEditor *self = IB_CURVE_EDITOR(widget);
  guint key = event->keyval;
  IbPoint by = ib_point((key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                        (key == GDK_KEY_Down) - (key == GDK_KEY_Up));
  if (key == GDK_KEY_space) {
    self->handle = !self->handle;
    gtk_widget_queue_draw(widget);
  } else if (ib_norm(by) > 0) {
    move_handle(self, ib_step(handle_place(self, self->handle),
                              glms_vec2_mul(by, ib_point(WIDTH, HEIGHT)), NUDGE));
    g_signal_emit(self, changed_signal, 0);
  }
  return key == GDK_KEY_space || ib_norm(by) > 0;
}

GtkWidget *ib_curve_editor_new(void) {
  return ib_name_control(g_object_new(ib_curve_editor_get_type(), "can-focus", TRUE, NULL),
                         _("Timing curve"),
                         _("Time runs to the right, and the motion upwards. Drag a handle, or use "
                           "the arrow keys and Space."));
}

static void ib_curve_editor_init(IbCurveEditor *self) {
  self->frames = 1;
  gtk_widget_set_size_request(GTK_WIDGET(self), WIDTH + 2 * MARGIN, HEIGHT + 2 * HEADROOM);
  gtk_widget_add_events(GTK_WIDGET(self),
                        GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_BUTTON1_MOTION_MASK);
}

static void ib_curve_editor_class_init(IbCurveEditorClass *klass) {
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
  widget->draw = draw;
  widget->button_press_event = on_press;
  widget->motion_notify_event = on_motion;
  widget->button_release_event = on_release;
  widget->key_press_event = on_key;
  changed_signal = g_signal_new("changed", ib_curve_editor_get_type(), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}
