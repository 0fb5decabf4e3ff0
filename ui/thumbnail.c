/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/thumbnail.h"

#include "core/image/reduce.h"
#include "ui/checkerboard.h"

/* Pixels. */
#define SIDE 40
#define CHECK_SIDE 4

/* Rows read for each row of a reduced layer, so that a large one costs little. */
#define SAMPLED_ROWS 4

struct _IbThumbnail {
  GtkImage parent;
  IbRect canvas;
  IbPixels *pixels;
  GPtrArray *curves; /* IbCurve */
  cairo_surface_t *picture;
};

G_DEFINE_FINAL_TYPE(IbThumbnail, ib_thumbnail, GTK_TYPE_IMAGE)

static void draw_pixels(cairo_t *cr, const IbThumbnail *self, double zoom) {
  IbReduction reduction = ib_reduction_to(self->canvas, 2 * SIDE);
  reduction.row_step = MAX(1, reduction.factor / SAMPLED_ROWS);
  g_autoptr(cairo_surface_t) small = ib_reduction_surface(&reduction);
  ib_reduce(&reduction, self->pixels, small);
  cairo_scale(cr, zoom * reduction.factor, zoom * reduction.factor);
  cairo_set_source_surface(cr, small, 0, 0);
  cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
  cairo_paint(cr);
}

static void add_curve_to_path(cairo_t *cr, const IbCurve *curve) {
  cairo_move_to(cr, curve->nodes[0].anchor.x, curve->nodes[0].anchor.y);
  for (guint i = 0; i + 1 < curve->n + !!curve->closed; i++) {
    IbNode from = curve->nodes[i], to = curve->nodes[(i + 1) % curve->n];
    cairo_curve_to(cr, from.out.x, from.out.y, to.in.x, to.in.y, to.anchor.x, to.anchor.y);
  }
}

static void draw_curves(cairo_t *cr, const IbThumbnail *self, double zoom) {
  cairo_scale(cr, zoom, zoom);
  for (guint i = 0; i < self->curves->len; i++)
    add_curve_to_path(cr, self->curves->pdata[i]);
  cairo_set_source_rgb(cr, 0, 0, 0);
  cairo_set_line_width(cr, 1 / zoom);
  cairo_stroke(cr);
}

static cairo_surface_t *make_picture(const IbThumbnail *self, GdkWindow *window) {
  IbRect canvas = self->canvas;
  double zoom = (double)SIDE / MAX(canvas.width, canvas.height);
  int width = MAX(1, lround(canvas.width * zoom)), height = MAX(1, lround(canvas.height * zoom));
  cairo_surface_t *picture =
      gdk_window_create_similar_surface(window, CAIRO_CONTENT_COLOR_ALPHA, SIDE, SIDE);
  g_autoptr(cairo_t) cr = cairo_create(picture);
  cairo_translate(cr, floor((SIDE - width) / 2.0), floor((SIDE - height) / 2.0));
  cairo_rectangle(cr, 0, 0, width, height);
  cairo_clip(cr);
  ib_paint_checkerboard(cr, CHECK_SIDE);
  if (self->pixels)
    draw_pixels(cr, self, zoom);
  else
    draw_curves(cr, self, zoom);
  return picture;
}

static gboolean draw(GtkWidget *widget, cairo_t *cr) {
  IbThumbnail *self = IB_THUMBNAIL(widget);
  if (!self->picture)
    self->picture = make_picture(self, gtk_widget_get_window(widget));
  cairo_set_source_surface(cr, self->picture, 0, 0);
  cairo_paint(cr);
  return GDK_EVENT_PROPAGATE;
}

static void clear(IbThumbnail *self) {
  g_clear_pointer(&self->pixels, ib_pixels_unref);
  g_clear_pointer(&self->picture, cairo_surface_destroy);
  g_ptr_array_set_size(self->curves, 0);
}

static void ib_thumbnail_init(IbThumbnail *self) {
  self->curves = g_ptr_array_new_with_free_func((GDestroyNotify)ib_curve_free);
}

static void finalize(GObject *object) {
  clear(IB_THUMBNAIL(object));
  g_ptr_array_unref(IB_THUMBNAIL(object)->curves);
  G_OBJECT_CLASS(ib_thumbnail_parent_class)->finalize(object);
}

static void ib_thumbnail_class_init(IbThumbnailClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  GTK_WIDGET_CLASS(klass)->draw = draw;
}

GtkWidget *ib_thumbnail_new(void) {
  return g_object_new(ib_thumbnail_get_type(), "width-request", SIDE, "height-request", SIDE,
                      "valign", GTK_ALIGN_CENTER, NULL);
}

static void add_curves(IbThumbnail *self, const IbPath *path) {
  for (guint i = 0; i < path->curves->len; i++) {
    const IbCurve *curve = path->curves->pdata[i];
    g_ptr_array_add(self->curves, ib_curve_new(curve->nodes, curve->n, curve->closed));
  }
}

void ib_thumbnail_set(IbThumbnail *self, IbRect canvas, IbPixels *pixels, const GPtrArray *paths) {
  if (pixels && pixels == self->pixels)
    return;
  clear(self);
  self->canvas = canvas;
  self->pixels = ib_pixels_ref(pixels);
  for (guint i = 0; !pixels && i < paths->len; i++)
    add_curves(self, paths->pdata[i]);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}
