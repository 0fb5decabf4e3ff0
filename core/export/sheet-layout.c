/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/sheet-layout.h"

#include <glib/gi18n-lib.h>

#include "core/geom/order.h"
#include "core/model/limits.h"
#include "core/model/report.h"

/* Packing tries this many widths, up to twice the side of a square of the cells' area. */
#define WIDTHS 32

/* In pixels, which may be more than an int holds. */
typedef struct {
  double width, height;
} Size;

IbSheet *ib_sheet_new(IbRect frame) {
  IbSheet *sheet = g_new(IbSheet, 1);
  *sheet = (IbSheet){.frame = frame,
                     .cells = g_array_new(FALSE, FALSE, sizeof(IbRect)),
                     .frames = g_array_new(FALSE, FALSE, sizeof(IbSheetFrame))};
  return sheet;
}

void ib_sheet_free(IbSheet *sheet) {
  g_array_unref(sheet->cells);
  g_array_unref(sheet->frames);
  g_free(sheet);
}

static gboolean check_size(Size size, GError **error) {
  if (size.width * size.height > IB_MAX_SHEET_AREA)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The sprite sheet would be %.0f × %.0f pixels, and the limit is %d "
                     "megapixels. Use fewer frames, or scale or crop the image."),
                   size.width, size.height, IB_MAX_SHEET_AREA / 1000000);
  if (MAX(size.width, size.height) > IB_MAX_SHEET_SIDE)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The sprite sheet would be %.0f × %.0f pixels, and GIMP's limit is %d a side. "
                     "Choose another number of columns, or use fewer frames."),
                   size.width, size.height, IB_MAX_SHEET_SIDE);
  return TRUE;
}

static guint count_columns(IbRect frame, guint frames, const IbExportOptions *options) {
  double tallness = (double)(frame.height + options->padding) / (frame.width + options->padding);
  return (guint)MIN(options->columns > 0 ? options->columns : ceil(sqrt(frames * tallness)),
                    frames);
}

gboolean ib_sheet_check_grid(IbRect frame, guint frames, const IbExportOptions *options,
                             GError **error) {
  double columns = count_columns(frame, frames, options), rows = ceil(frames / columns);
  return check_size((Size){columns * (frame.width + options->padding) - options->padding,
                           rows * (frame.height + options->padding) - options->padding},
                    error);
}

static void arrange_in_grid(IbSheet *sheet, const IbExportOptions *options) {
  guint columns = count_columns(sheet->frame, sheet->cells->len, options);
  for (guint i = 0; i < sheet->cells->len; i++) {
    IbRect *place = ib_sheet_cell(sheet, i);
    place->x = (int)(i % columns) * (place->width + options->padding);
    place->y = (int)(i / columns) * (place->height + options->padding);
    sheet->bounds = ib_rect_union(sheet->bounds, *place);
  }
}

static int compare_heights(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(IbRect *const *)b)->height, (*(IbRect *const *)a)->height);
}

/* Next-fit shelf packing: the cells go side by side, and a new row starts at `width`. */
static Size shelve(const GPtrArray *cells, double width, int padding, int margin) {
  Size size = {0};
  double x = margin, y = margin;
  for (guint i = 0; i < cells->len; i++) {
    IbRect *cell = cells->pdata[i];
    if (i > 0 && x + cell->width > width) {
      x = margin;
      y = size.height - margin + padding;
    }
    cell->x = (int)MIN(x, IB_MAX_SHEET_SIDE);
    cell->y = (int)MIN(y, IB_MAX_SHEET_SIDE);
    size.width = MAX(size.width, x + cell->width + margin);
    size.height = MAX(size.height, y + cell->height + margin);
    x += cell->width + padding;
  }
  return size;
}

/* The sum of the sides is least for a sheet that is both tight and about square. */
static Size pack(IbSheet *sheet, int padding) {
  g_autoptr(GPtrArray) cells = g_ptr_array_new();
  double area = 0;
  for (guint i = 0; i < sheet->cells->len; i++) {
    IbRect *cell = ib_sheet_cell(sheet, i);
    g_ptr_array_add(cells, cell);
    area += (double)(cell->width + padding) * (cell->height + padding);
  }
  g_ptr_array_sort(cells, compare_heights);

  double best = 0, least = G_MAXDOUBLE;
  for (int i = 1; i <= WIDTHS; i++) {
    double width = 2 * sqrt(area) * i / WIDTHS;
    Size size = shelve(cells, width, padding, sheet->extrusion);
    best = size.width + size.height < least ? width : best;
    least = MIN(least, size.width + size.height);
  }
  return shelve(cells, best, padding, sheet->extrusion);
}

gboolean ib_sheet_arrange(IbSheet *sheet, const IbExportOptions *options, GError **error) {
  if (!options->packed) {
    if (!ib_sheet_check_grid(sheet->frame, sheet->cells->len, options, error))
      return FALSE;
    arrange_in_grid(sheet, options);
    return TRUE;
  }
  sheet->extrusion = options->padding / 2;
  Size size = pack(sheet, options->padding);
  if (!check_size(size, error))
    return FALSE;
  sheet->bounds = (IbRect){0, 0, (int)size.width, (int)size.height};
  return TRUE;
}
