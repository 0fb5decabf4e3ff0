/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/sheet-preview.h"

#include <glib/gi18n-lib.h>

#include "core/image/reduce.h"
#include "core/model/limits.h"
#include "ui/checkerboard.h"
#include "ui/labels.h"

/* Pixels of the screen. */
#define SHEET_WIDTH 600
#define SHEET_HEIGHT 420
#define CLOSE_UP_SIDE 220
#define SPACING 8
#define CHECK_SIDE 8

/* The longest sides of the pictures that are kept, in pixels. The overview is small, since all of
 * it is filtered each time that the pointer enters a cell. */
#define OVERVIEW_SIDE 1400
#define DETAIL_SIDE 4096

/* How much the close-up shows round its cell, as a share of the cell's longer side. */
#define SURROUND 0.2

typedef struct {
  IbReduction reduction;
  cairo_surface_t *surface;
} Picture;

typedef struct {
  IbRect canvas;
  Picture overview, detail;
  GArray *cells; /* IbRect; or NULL */
  guint chosen;
  GtkWidget *sheet, *close_up, *caption;
} Preview;

/* Where an area shows the canvas. */
typedef struct {
  double zoom, left, top;
} View;

static guint count_cells(const Preview *preview) {
  return preview->cells ? MIN(preview->cells->len, IB_MAX_FRAMES) : 0;
}

static IbRect cell_at(const Preview *preview, guint index) {
  return ib_rect_intersect(g_array_index(preview->cells, IbRect, index), preview->canvas);
}

/* A whole zoom is used if it wastes little room, as it keeps the pixels of pixel art even. */
static View fit(GtkWidget *area, IbRect rect) {
  double width = gtk_widget_get_allocated_width(area),
         height = gtk_widget_get_allocated_height(area);
  double zoom = MIN((width - 2) / rect.width, (height - 2) / rect.height);
  zoom = floor(zoom) > 0.75 * zoom ? floor(zoom) : zoom;
  IbPoint centre = ib_rect_centre(rect);
  return (View){zoom, floor(width / 2 - zoom * centre.x), floor(height / 2 - zoom * centre.y)};
}

/* An `offset` of half a pixel puts a thin line on whole pixels. */
static void add_rectangle(cairo_t *cr, View view, IbRect rect, double offset) {
  double left = round(rect.x * view.zoom), top = round(rect.y * view.zoom);
  cairo_rectangle(cr, view.left + left + offset, view.top + top + offset,
                  round((rect.x + rect.width) * view.zoom) - left,
                  round((rect.y + rect.height) * view.zoom) - top);
}

static void paint_picture(const Picture *picture, cairo_t *cr, View view) {
  double zoom = view.zoom * picture->reduction.factor;
  cairo_save(cr);
  add_rectangle(cr, view, picture->reduction.canvas, 0);
  cairo_clip(cr);
  ib_paint_checkerboard(cr, CHECK_SIDE);
  cairo_translate(cr, view.left, view.top);
  cairo_scale(cr, zoom, zoom);
  cairo_set_source_surface(cr, picture->surface, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr),
                           zoom >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_paint(cr);
  cairo_restore(cr);
}

/* Dims all but the cells from `first` to before `end`. */
static void dim_round_cells(const Preview *preview, cairo_t *cr, View view, guint first,
                            guint end) {
  add_rectangle(cr, view, preview->canvas, 0);
  for (guint i = first; i < end; i++)
    add_rectangle(cr, view, cell_at(preview, i), 0);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_source_rgba(cr, 0.3, 0.3, 0.3, 0.6);
  cairo_fill(cr);
}

/* The lines are of middling lightness, so they show on a black ground and on a white one. */
static void outline_cells(const Preview *preview, cairo_t *cr, View view) {
  for (guint i = 0; i < count_cells(preview); i++)
    add_rectangle(cr, view, cell_at(preview, i), 0.5);
  cairo_set_source_rgb(cr, 0.16, 0.5, 0.96);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
  if (count_cells(preview) == 0)
    return;
  add_rectangle(cr, view, cell_at(preview, preview->chosen), 0);
  cairo_set_source_rgb(cr, 1, 0.5, 0.05);
  cairo_set_line_width(cr, 2);
  cairo_stroke(cr);
}

static gboolean draw_sheet(GtkWidget *area, cairo_t *cr, const Preview *preview) {
  View view = fit(area, preview->canvas);
  paint_picture(&preview->overview, cr, view);
  dim_round_cells(preview, cr, view, 0, count_cells(preview));
  outline_cells(preview, cr, view);
  return GDK_EVENT_STOP;
}

static gboolean draw_close_up(GtkWidget *area, cairo_t *cr, const Preview *preview) {
  if (count_cells(preview) == 0)
    return GDK_EVENT_STOP;
  IbRect cell = cell_at(preview, preview->chosen);
  View view = fit(area, ib_rect_grow(cell, (int)ceil(SURROUND * MAX(cell.width, cell.height))));
  paint_picture(&preview->detail, cr, view);
  dim_round_cells(preview, cr, view, preview->chosen, preview->chosen + 1);
  outline_cells(preview, cr, view);
  return GDK_EVENT_STOP;
}

static void choose(Preview *preview, guint index) {
  /* Translators: the name of a layer that was cut from a sprite sheet. Keep the number last. */
  g_autofree char *name = g_strdup_printf(_("Cell %u"), index + 1);
  preview->chosen = index;
  gtk_label_set_text(GTK_LABEL(preview->caption), count_cells(preview) > 0 ? name : "");
  gtk_widget_queue_draw(preview->sheet);
  gtk_widget_queue_draw(preview->close_up);
}

static gboolean on_motion(GtkWidget *area, const GdkEventMotion *event, Preview *preview) {
  View view = fit(area, preview->canvas);
  int x = (int)floor((event->x - view.left) / view.zoom),
      y = (int)floor((event->y - view.top) / view.zoom);
  for (guint i = 0; i < count_cells(preview); i++)
    if (i != preview->chosen && ib_rect_has(cell_at(preview, i), x, y))
      choose(preview, i);
  return GDK_EVENT_STOP;
}

static void free_preview(gpointer data) {
  Preview *preview = data;
  cairo_surface_destroy(preview->overview.surface);
  cairo_surface_destroy(preview->detail.surface);
  g_clear_pointer(&preview->cells, g_array_unref);
  g_free(preview);
}

static Picture reduce(const IbPixels *pixels, IbRect canvas, int longest) {
  Picture picture = {.reduction = ib_reduction_to(canvas, longest)};
  picture.surface = ib_reduction_surface(&picture.reduction);
  if (pixels)
    ib_reduce(&picture.reduction, pixels, picture.surface);
  return picture;
}

GtkWidget *ib_sheet_preview_new(const IbPixels *pixels, IbRect canvas) {
  Preview *preview = g_new(Preview, 1);
  *preview = (Preview){canvas,
                       reduce(pixels, canvas, OVERVIEW_SIDE),
                       reduce(pixels, canvas, DETAIL_SIDE),
                       .sheet = gtk_drawing_area_new(),
                       .close_up = gtk_drawing_area_new(),
                       .caption = ib_line_label_new(NULL)};

  gtk_widget_set_size_request(preview->sheet, SHEET_WIDTH, SHEET_HEIGHT);
  gtk_widget_set_size_request(preview->close_up, CLOSE_UP_SIDE, CLOSE_UP_SIDE);
  gtk_widget_add_events(preview->sheet, GDK_POINTER_MOTION_MASK);
  gtk_label_set_xalign(GTK_LABEL(preview->caption), 0.5f);
  g_signal_connect(preview->sheet, "draw", G_CALLBACK(draw_sheet), preview);
  g_signal_connect(preview->sheet, "motion-notify-event", G_CALLBACK(on_motion), preview);
  g_signal_connect(preview->close_up, "draw", G_CALLBACK(draw_close_up), preview);

  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING),
            *side = gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING);
  gtk_widget_set_valign(side, GTK_ALIGN_CENTER);
  gtk_container_add(GTK_CONTAINER(side), preview->close_up);
  gtk_container_add(GTK_CONTAINER(side), preview->caption);
  gtk_box_pack_start(GTK_BOX(box), preview->sheet, TRUE, TRUE, 0);
  gtk_box_pack_start(GTK_BOX(box), side, FALSE, FALSE, 0);
  g_object_set_data_full(G_OBJECT(box), "preview", preview, free_preview);
  gtk_widget_show_all(box);
  return box;
}

void ib_sheet_preview_set_cells(GtkWidget *widget, GArray *cells) {
  Preview *preview = g_object_get_data(G_OBJECT(widget), "preview");
  g_clear_pointer(&preview->cells, g_array_unref);
  preview->cells = g_array_ref(cells);
  choose(preview, MAX(count_cells(preview), 1) - 1);
}
