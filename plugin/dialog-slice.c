/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/dialog-slice.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimpui.h>

#include "core/model/limits.h"
#include "ui/labels.h"

/* The preview's least size, and the longest side of GIMP's thumbnails, in pixels. */
#define PREVIEW_WIDTH 480
#define PREVIEW_HEIGHT 320
#define THUMBNAIL_SIDE 1024

typedef struct {
  const IbSheetGrid *sheet;
  int width, height; /* of the image */
  GdkPixbuf *thumbnail;
  GArray *cells; /* IbRect */
  GtkWidget *dialog, *area, *summary;
} Preview;

static void outline_cells(const Preview *preview, cairo_t *cr, double scale) {
  for (guint i = 0; i < MIN(preview->cells->len, IB_MAX_FRAMES); i++) {
    IbRect cell = g_array_index(preview->cells, IbRect, i);
    double left = round(cell.x * scale), top = round(cell.y * scale);
    cairo_rectangle(cr, left + 0.5, top + 0.5, round((cell.x + cell.width) * scale) - left,
                    round((cell.y + cell.height) * scale) - top);
  }
  /* A light line on a dark one shows on any sheet. */
  cairo_set_source_rgba(cr, 0, 0, 0, 0.6);
  cairo_set_line_width(cr, 3);
  cairo_stroke_preserve(cr);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
}

static gboolean draw(GtkWidget *area, cairo_t *cr, const Preview *preview) {
  double width = gtk_widget_get_allocated_width(area),
         height = gtk_widget_get_allocated_height(area);
  double scale = MIN((width - 3) / preview->width, (height - 3) / preview->height);
  cairo_translate(cr, floor((width - scale * preview->width) / 2),
                  floor((height - scale * preview->height) / 2));
  cairo_save(cr);
  double zoom = scale * preview->width / gdk_pixbuf_get_width(preview->thumbnail);
  cairo_scale(cr, zoom, zoom);
  gdk_cairo_set_source_pixbuf(cr, preview->thumbnail, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr),
                           zoom > 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_paint(cr);
  cairo_restore(cr);
  outline_cells(preview, cr, scale);
  return TRUE;
}

static void update(GObject *config, GParamSpec *changed G_GNUC_UNUSED, Preview *preview) {
  int width, height;
  g_object_get(config, "width", &width, "height", &height, NULL);
  ib_sheet_grid_find_cell_size(preview->sheet, &width, &height);
  g_clear_pointer(&preview->cells, g_array_unref);
  preview->cells = ib_sheet_grid_list_cells(preview->sheet, width, height);

  guint count = preview->cells->len;
  g_autofree char *text =
      count < 2 ? g_strdup(_("There are not two cells. Give the width and height of one."))
                : g_strdup_printf(dngettext(GETTEXT_PACKAGE, "%u cell of %d × %d pixels",
                                            "%u cells of %d × %d pixels", count),
                                  count, width, height);
  gtk_label_set_text(GTK_LABEL(preview->summary), text);
  gtk_dialog_set_response_sensitive(GTK_DIALOG(preview->dialog), GTK_RESPONSE_OK, count >= 2);
  gtk_widget_queue_draw(preview->area);
}

gboolean ib_slice_dialog_run(GimpProcedureConfig *config, GimpImage *image,
                             const IbSheetGrid *sheet) {
  gimp_ui_init("inbetween");
  Preview preview = {sheet, gimp_image_get_width(image), .height = gimp_image_get_height(image)};
  g_autoptr(GdkPixbuf) thumbnail =
      gimp_image_get_thumbnail(image, MIN(preview.width, THUMBNAIL_SIDE),
                               MIN(preview.height, THUMBNAIL_SIDE), GIMP_PIXBUF_SMALL_CHECKS);
  preview.thumbnail = thumbnail;
  preview.dialog = gimp_procedure_dialog_new(gimp_procedure_config_get_procedure(config), config,
                                             _("Slice Sprite Sheet"));
  preview.area = gtk_drawing_area_new();
  preview.summary = ib_line_label_new(NULL);
  gtk_widget_set_size_request(preview.area, PREVIEW_WIDTH, PREVIEW_HEIGHT);
  GtkBox *content = GTK_BOX(gtk_dialog_get_content_area(GTK_DIALOG(preview.dialog)));
  gtk_box_pack_start(content, preview.area, TRUE, TRUE, 0);
  gtk_box_pack_start(content, preview.summary, FALSE, FALSE, 6);
  gtk_widget_show(preview.area);
  gtk_widget_show(preview.summary);
  gimp_procedure_dialog_fill(GIMP_PROCEDURE_DIALOG(preview.dialog), "width", "height", NULL);

  g_signal_connect(preview.area, "draw", G_CALLBACK(draw), &preview);
  gulong handler = g_signal_connect(config, "notify", G_CALLBACK(update), &preview);
  update(G_OBJECT(config), NULL, &preview);
  gboolean accepted = gimp_procedure_dialog_run(GIMP_PROCEDURE_DIALOG(preview.dialog));
  g_signal_handler_disconnect(config, handler);
  gtk_widget_destroy(preview.dialog);
  g_array_unref(preview.cells);
  return accepted;
}
