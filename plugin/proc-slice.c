/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"
#include "core/model/tally.h"
#include "plugin/cleanup.h"
#include "plugin/destinations.h"
#include "plugin/dialog-slice.h"
#include "plugin/layers.h"
#include "plugin/procedures.h"

static void describe(GimpProcedure *procedure) {
  gimp_procedure_set_menu_label(procedure, _("S_lice Sprite Sheet…"));
  gimp_procedure_add_menu_path(procedure, IB_MENU);
  gimp_procedure_set_documentation(
      procedure, _("Cut a sprite sheet into keys"),
      _("Makes a new image with a layer for each cell of the sheet that is not empty, in reading "
        "order, with the first at the bottom."),
      gimp_procedure_get_name(procedure));
  gimp_procedure_add_int_argument(procedure, "width", _("Cell _width (0 finds it)"),
                                  _("The width of a cell in pixels, or 0 to find it"), 0,
                                  GIMP_MAX_IMAGE_SIZE, 0, G_PARAM_READWRITE);
  gimp_procedure_add_int_argument(procedure, "height", _("Cell h_eight (0 finds it)"),
                                  _("The height of a cell in pixels, or 0 to find it"), 0,
                                  GIMP_MAX_IMAGE_SIZE, 0, G_PARAM_READWRITE);
  gimp_procedure_add_image_return_value(procedure, "image", _("Image"),
                                        _("The image that holds the cells"), FALSE,
                                        G_PARAM_READWRITE);
}

/* What the image shows; NULL if that is nothing. */
static IbPixels *read_visible(GimpImage *image) {
  GimpLayer *visible = gimp_layer_new_from_visible(image, image, NULL);
  IbPixels *pixels = ib_layer_read(visible, ib_image_format(image));
  gimp_item_delete(GIMP_ITEM(visible));
  return pixels;
}

static void add_cell(GimpImage *image, const char *name, const IbPixels *sheet, IbRect cell) {
  g_autoptr(IbPixels) pixels = ib_pixels_new(cell, sheet->format);
  ib_pixels_paste(pixels, sheet);
  pixels->rect.x = pixels->rect.y = 0;
  GimpLayer *layer = ib_layer_new(image, name, cell.width, cell.height);
  gimp_image_insert_layer(image, layer, NULL, 0);
  ib_layer_write(layer, &pixels, 1);
}

static GimpImage *make_image(GimpImage *source, const IbPixels *sheet, const GArray *cells) {
  IbRect first = g_array_index(cells, IbRect, 0);
  GimpImage *image = ib_image_new_like(source, first.width, first.height, TRUE);
  ib_cleanup_mark(image);
  gimp_progress_init(_("Slicing the sheet"));
  for (guint i = 0; i < cells->len; i++) {
    /* Translators: the name of a layer that was cut from a sprite sheet. Keep the number last. */
    g_autofree char *name = g_strdup_printf(_("Cell %u"), i + 1);
    add_cell(image, name, sheet, g_array_index(cells, IbRect, i));
    gimp_progress_update((i + 1.0) / cells->len);
  }
  gimp_progress_end();
  ib_cleanup_unmark(image);
  gimp_image_undo_enable(image);
  return image;
}

static gboolean run(GimpRunMode mode, GimpImage *image, GimpDrawable **drawables G_GNUC_UNUSED,
                    GimpProcedureConfig *config, GimpValueArray *results, GError **error) {
  IbRect canvas = {.width = gimp_image_get_width(image), .height = gimp_image_get_height(image)};
  if (!ib_check_frames(canvas, 1, error))
    return FALSE;
  g_autoptr(IbPixels) pixels = read_visible(image);
  g_autoptr(IbSheetGrid) sheet = ib_sheet_grid_new(pixels, canvas);
  if (mode == GIMP_RUN_INTERACTIVE && !ib_slice_dialog_run(config, pixels, canvas, sheet))
    return FALSE;

  int width, height;
  g_object_get(config, "width", &width, "height", &height, NULL);
  ib_sheet_grid_find_cell_size(sheet, &width, &height);
  g_autoptr(GArray) cells =
      ib_sheet_grid_list_cells(sheet, MIN(width, canvas.width), MIN(height, canvas.height));
  if (cells->len < 2)
    return ib_fail(
        error, IB_ERROR_INPUT,
        _("This image does not show two cells with sprites in them. Give the “width” and "
          "“height” of one cell, and show the layers that hold the sheet."));
  if (cells->len > IB_MAX_FRAMES)
    return ib_fail(
        error, IB_ERROR_LIMIT,
        _("The sheet would give %u cells, and the limit is %d. Give a larger “width” and "
          "“height”."),
        cells->len, IB_MAX_FRAMES);

  GimpImage *result = make_image(image, pixels, cells);
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new(result);
  ib_return_object(results, GIMP_TYPE_IMAGE, result);
  return TRUE;
}

const IbProcedure ib_slice_procedure = {"plug-in-inbetween-slice", describe, run};
