/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/ruler.h"

#include <glib/gi18n-lib.h>

#include "ui/editor/controls.h"
#include "ui/editor/overlay.h"
#include "ui/editor/tool.h"

/* Pixels. */
#define HEIGHT 30
#define FRAMES_TOP 12
#define FRAME_LABEL_SPACING 36
#define SECOND_LABEL_SPACING 64
#define MIN_TICK_SPACING 4

/* 1, 2 or 5 times a power of ten, and at least 1. */
static int round_step(double least) {
  double power = pow(10, floor(log10(CLAMP(least, 1, 1e8))));
  return (int)(power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10));
}

static void draw_label(GtkWidget *widget, cairo_t *cr, const char *text, IbPoint at, double alpha) {
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
  g_autoptr(PangoAttrList) small = pango_attr_list_new();
  pango_attr_list_insert(small, pango_attr_scale_new(PANGO_SCALE_SMALL));
  pango_layout_set_attributes(layout, small);
  ib_set_text_color(cr, widget, alpha);
  cairo_move_to(cr, at.x, at.y);
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
}

static void draw_seconds(const IbTimeAxis *axis, cairo_t *cr, int width) {
  int step = round_step(SECOND_LABEL_SPACING / (ib_axis_x(axis, 1000) - ib_axis_x(axis, 0)));
  for (int i = (int)(axis->start / 1000 / step) * step;
       ib_axis_x(axis, i * 1000.0) + FRAME_LABEL_SPACING < width; i += step) {
    /* Translators: a time in seconds, on a ruler. */
    g_autofree char *text = g_strdup_printf(_("%g s"), (double)i);
    double x = round(ib_axis_x(axis, i * 1000.0));
    draw_label(axis->ruler, cr, text, ib_point(x + 8, 0), 0.5);
    cairo_rectangle(cr, x, 2, 1, FRAMES_TOP - 2);
    cairo_fill(cr);
  }
}

/* Frames are counted from 1, which is at time 0. */
static void draw_frames(const IbTimeAxis *axis, cairo_t *cr, int width) {
  double frame = ib_scene_frame_time(ib_session_scene(axis->session));
  double pixels = ib_axis_x(axis, frame) - ib_axis_x(axis, 0);
  int step = round_step(FRAME_LABEL_SPACING / pixels), tick = pixels < MIN_TICK_SPACING ? step : 1;
  for (int n = (int)(axis->start / frame) / tick * tick; ib_axis_x(axis, (n - 1) * frame) < width;
       n += tick) {
    double x = round(ib_axis_x(axis, MAX(n - 1, 0) * frame));
    gboolean has_label = n % step == 0 && (n > 0 || step > 2);
    g_autofree char *text = g_strdup_printf("%d", MAX(n, 1));
    if (has_label && x + FRAME_LABEL_SPACING / 2.0 < width)
      draw_label(axis->ruler, cr, text, ib_point(x + 3, FRAMES_TOP), 0.85);
    int height = has_label ? HEIGHT - FRAMES_TOP - 2 : 3;
    ib_set_text_color(cr, axis->ruler, 0.4);
    cairo_rectangle(cr, x, HEIGHT - height, 1, height);
    cairo_fill(cr);
  }
}

static gboolean draw(GtkWidget *widget, cairo_t *cr, const IbTimeAxis *axis) {
  int width = gtk_widget_get_allocated_width(widget);
  draw_seconds(axis, cr, width);
  draw_frames(axis, cr, width);
  if (axis->session->tool->works_at_rest)
    return GDK_EVENT_PROPAGATE;
  double x = ib_axis_playhead(axis);
  gdk_cairo_set_source_rgba(cr, &ib_accent_color);
  cairo_rectangle(cr, x - 1, 0, 2, HEIGHT);
  cairo_fill(cr);
  cairo_move_to(cr, x - 6, 0);
  cairo_line_to(cr, x + 6, 0);
  cairo_line_to(cr, x, 10);
  cairo_fill(cr);
  return GDK_EVENT_PROPAGATE;
}

static gboolean on_press(GtkWidget *widget G_GNUC_UNUSED, GdkEventButton *event, IbTimeAxis *axis) {
  if (event->type == GDK_BUTTON_PRESS && event->button == GDK_BUTTON_PRIMARY) {
    gtk_widget_grab_focus(axis->lanes);
    ib_axis_scrub(axis, event->x);
  }
  return GDK_EVENT_STOP;
}

static gboolean on_motion(GtkWidget *widget G_GNUC_UNUSED, GdkEventMotion *event,
                          IbTimeAxis *axis) {
  axis->session->is_scrubbing = TRUE;
  ib_axis_scrub(axis, event->x);
  return GDK_EVENT_STOP;
}

static gboolean on_release(GtkWidget *widget G_GNUC_UNUSED, GdkEventButton *event G_GNUC_UNUSED,
                           IbTimeAxis *axis) {
  axis->session->is_scrubbing = FALSE;
  ib_session_clear_message(axis->session);
  ib_session_notify(axis->session, IB_CHANGED_TIME);
  return GDK_EVENT_STOP;
}

static gboolean on_scroll(GtkWidget *widget G_GNUC_UNUSED, GdkEventScroll *event,
                          IbTimeAxis *axis) {
  return ib_axis_scroll(axis, event, TRUE);
}

GtkWidget *ib_ruler_new(IbTimeAxis *axis) {
  static const IbAreaHandlers handlers = {G_CALLBACK(draw), G_CALLBACK(on_press),
                                          G_CALLBACK(on_motion), G_CALLBACK(on_release),
                                          G_CALLBACK(on_scroll)};
  GtkWidget *ruler = ib_area_new(&handlers, GDK_BUTTON1_MOTION_MASK, axis);
  g_object_set(ruler, "height-request", HEIGHT, "hexpand", TRUE, NULL);
  /* A tooltip would cover the first row after each click, so only screen readers get that text. */
  ib_name_control(ruler, _("Ruler"), _("Click or drag to go to a frame. Ctrl+scroll zooms."));
  gtk_widget_set_has_tooltip(ruler, FALSE);
  return ruler;
}
