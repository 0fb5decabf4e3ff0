/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/palette-picker.h"

/* A frame's histogram is small, and counts only every other row, so that a palette is quickly made
 * from it. */
#define HISTOGRAM_BITS 14
#define ROW_STEP 2

/* A frame may have a new palette if it changes this share of the canvas, and at least so many
 * pixels, beside which the 768 bytes of a colour table are few. */
#define LARGE_SHARE 0.5
#define LARGE_PIXELS 10000

/* Another palette is taken if it leaves less than this share of the squared error. */
#define MUCH_BETTER 0.6

struct IbPalettePicker {
  IbIndexer *global;
  IbIndexer *local; /* NULL while the global one serves */
  gboolean dithers_all, is_global_only;
};

IbPalettePicker *ib_palette_picker_new(const IbPalette *global, gboolean dithers_all,
                                       gboolean is_global_only) {
  IbPalettePicker *picker = g_new(IbPalettePicker, 1);
  *picker = (IbPalettePicker){ib_indexer_new(global, dithers_all), NULL, dithers_all,
                              is_global_only || global->is_exact};
  return picker;
}

void ib_palette_picker_free(IbPalettePicker *picker) {
  ib_indexer_free(picker->global);
  ib_indexer_free(picker->local);
  g_free(picker);
}

/* The swatches of the pixels that change. */
static GArray *count_changes(const IbPixels *frame, const IbRgb *before, IbRect area) {
  g_autoptr(IbHistogram) histogram = ib_histogram_new(HISTOGRAM_BITS);
  g_autofree guint16 *weights = g_new(guint16, area.width);
  for (int y = area.y; y < area.y + area.height; y += ROW_STEP) {
    const guint8 *pixels = ib_pixels_at(frame, area.x, y);
    const IbRgb *old = before + ib_rect_index(frame->rect, area.x, y);
    for (int i = 0; i < area.width; i++)
      weights[i] = ib_rgb_of(pixels + 4 * i) != old[i] ? ROW_STEP : 0;
    ib_histogram_add_row(histogram, frame, area.x, y, area.width, weights);
  }
  return ib_histogram_swatches(histogram);
}

static double total_weight(const GArray *swatches) {
  double total = 0;
  for (guint i = 0; i < swatches->len; i++)
    total += g_array_index(swatches, IbSwatch, i).weight;
  return total;
}

static void reconsider(IbPalettePicker *picker, GArray *swatches, double large) {
  double error = ib_palette_error(ib_indexer_palette(picker->global), swatches);
  if (picker->local) {
    double local_error = ib_palette_error(ib_indexer_palette(picker->local), swatches);
    if (error < MUCH_BETTER * local_error)
      g_clear_pointer(&picker->local, ib_indexer_free);
    else
      error = local_error;
  }
  /* An error of one level is not worth a colour table. */
  if (total_weight(swatches) < large || error < ib_color_error(1, 1, 1))
    return;
  IbPalette own = ib_palette_choose(swatches, IB_PALETTE_SIZE - 1, TRUE);
  if (ib_palette_error(&own, swatches) < MUCH_BETTER * error) {
    ib_indexer_free(picker->local);
    picker->local = ib_indexer_new(&own, picker->dithers_all);
  }
}

IbIndexer *ib_palette_picker_pick(IbPalettePicker *picker, const IbPixels *frame,
                                  const IbRgb *before, IbRect area) {
  double large = MAX(LARGE_SHARE * (double)ib_rect_area(frame->rect), LARGE_PIXELS);
  if (!picker->is_global_only && (picker->local || (double)ib_rect_area(area) >= large)) {
    g_autoptr(GArray) swatches = count_changes(frame, before, area);
    reconsider(picker, swatches, large);
  }
  return picker->local ? picker->local : picker->global;
}

gboolean ib_palette_picker_is_local(const IbPalettePicker *picker) {
  return picker->local != NULL;
}
