/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/frame-view.h"

#include "ui/checkerboard.h"
#include "ui/labels.h"
#include "ui/problem-outlines.h"

/* Pixels. */
#define MIN_WIDTH 400
#define MIN_HEIGHT 280
#define CHECK_SIDE 8

/* Past this zoom, a whole factor still fills three quarters of the width or the height. */
#define SHARP_ZOOM 3

struct _IbFrameView {
  GtkStack parent;
  IbRect canvas;
  cairo_surface_t *frame;
  GArray *problem_boxes; /* IbRect; NULL until there is a frame */
  GtkWidget *picture, *message, *title, *text;
};

G_DEFINE_FINAL_TYPE(IbFrameView, ib_frame_view, GTK_TYPE_STACK)

/* A tiny canvas grows by a whole factor only, so that its pixels stay square and sharp. */
static IbRect fit_canvas(IbRect canvas, int width, int height) {
  double zoom = MIN((double)width / canvas.width, (double)height / canvas.height);
  if (zoom > SHARP_ZOOM)
    zoom = floor(zoom);
  int across = MAX(1, lround(canvas.width * zoom)), down = MAX(1, lround(canvas.height * zoom));
  return (IbRect){(width - across) / 2, (height - down) / 2, across, down};
}

static gboolean draw(IbFrameView *self, cairo_t *cr) {
  if (!self->frame)
    return GDK_EVENT_PROPAGATE;
  IbRect rect = fit_canvas(self->canvas, gtk_widget_get_allocated_width(self->picture),
                           gtk_widget_get_allocated_height(self->picture));
  cairo_save(cr);
  cairo_translate(cr, rect.x, rect.y);
  cairo_rectangle(cr, 0, 0, rect.width, rect.height);
  cairo_clip(cr);
  ib_paint_checkerboard(cr, CHECK_SIDE);

  int width = cairo_image_surface_get_width(self->frame);
  gboolean is_magnified = width == self->canvas.width && rect.width % width == 0;
  cairo_scale(cr, (double)rect.width / width,
              (double)rect.height / cairo_image_surface_get_height(self->frame));
  cairo_set_source_surface(cr, self->frame, 0, 0);
  cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter(cairo_get_source(cr),
                           is_magnified ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_paint(cr);
  cairo_restore(cr);
  ib_paint_problem_outlines(cr, self->problem_boxes, self->canvas, rect);
  return GDK_EVENT_PROPAGATE;
}

static GtkWidget *build_message(IbFrameView *self) {
  self->title = ib_heading_new(NULL);
  self->text = ib_paragraph_new(NULL);
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                12, "margin", 36, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_container_add(GTK_CONTAINER(box), self->title);
  gtk_container_add(GTK_CONTAINER(box), self->text);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child", box,
                      NULL);
}

static void ib_frame_view_init(IbFrameView *self) {
  self->picture = gtk_drawing_area_new();
  gtk_widget_set_size_request(self->picture, MIN_WIDTH, MIN_HEIGHT);
  g_signal_connect_swapped(self->picture, "draw", G_CALLBACK(draw), self);
  self->message = build_message(self);
  gtk_container_add(GTK_CONTAINER(self), self->picture);
  gtk_container_add(GTK_CONTAINER(self), self->message);
}

static void finalize(GObject *object) {
  cairo_surface_destroy(IB_FRAME_VIEW(object)->frame);
  g_clear_pointer(&IB_FRAME_VIEW(object)->problem_boxes, g_array_unref);
  G_OBJECT_CLASS(ib_frame_view_parent_class)->finalize(object);
}

static void ib_frame_view_class_init(IbFrameViewClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
}

GtkWidget *ib_frame_view_new(IbRect canvas) {
  IbFrameView *self = g_object_new(ib_frame_view_get_type(), "expand", TRUE, NULL);
  self->canvas = canvas;
  return GTK_WIDGET(self);
}

void ib_frame_view_show_frame(IbFrameView *self, cairo_surface_t *frame, GArray *problem_boxes) {
  cairo_surface_reference(frame);
  cairo_surface_destroy(self->frame);
  self->frame = frame;
  g_array_ref(problem_boxes);
  g_clear_pointer(&self->problem_boxes, g_array_unref);
  self->problem_boxes = problem_boxes;
  gtk_stack_set_visible_child(GTK_STACK(self), self->picture);
  gtk_widget_queue_draw(self->picture);
}

void ib_frame_view_show_message(IbFrameView *self, const char *title, const char *text) {
  gtk_label_set_text(GTK_LABEL(self->title), title);
  gtk_label_set_text(GTK_LABEL(self->text), text);
  gtk_stack_set_visible_child(GTK_STACK(self), self->message);
}

void ib_frame_view_add_to_message(IbFrameView *self, GtkWidget *widget) {
  gtk_container_add(GTK_CONTAINER(gtk_widget_get_parent(self->text)), widget);
}
