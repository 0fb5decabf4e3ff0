/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/filter.h"

static void clear_filter(gpointer data) {
  IbFilter *filter = data;
  filter->free_data(filter->data);
  ib_pixels_unref(filter->selection);
}

GArray *ib_filters_new(void) {
  GArray *filters = g_array_new(FALSE, FALSE, sizeof(IbFilter));
  g_array_set_clear_func(filters, clear_filter);
  return filters;
}

/* The selection goes on past the edges of the canvas as it is at them. */
static float selected_at(const IbPixels *selection, IbPoint point) {
  IbRect rect = selection->rect;
  return ib_pixels_color(selection, (int)CLAMP(point.x, rect.x, rect.x + rect.width - 1),
                         (int)CLAMP(point.y, rect.y, rect.y + rect.height - 1))
      .a;
}

static void run_in_part(const IbFilter *filter, IbRaster *raster, IbAffine view) {
  IbRect rect = raster->rect;
  IbAffine to_canvas = ib_affine_invert(view);
  g_autoptr(IbRaster) result = ib_raster_copy(raster);
  filter->run(filter->data, result, ib_affine_zoom(view));
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    IbColor *before = ib_raster_at(raster, rect.x, y), *after = ib_raster_at(result, rect.x, y);
    for (int x = 0; x < rect.width; x++) {
      float share = filter->opacity;
      if (filter->selection)
        share *= selected_at(filter->selection,
                             ib_affine_apply(to_canvas, (IbPoint){{rect.x + x + 0.5f, y + 0.5f}}));
      if (filter->blends)
        after[x] = ib_color_scale(after[x], share);
      else
        before[x] = ib_color_mix(before[x], after[x], share);
    }
    if (filter->blends)
      ib_blend_row(after, 1, filter->blend, (IbRect){rect.x, y, rect.width, 1}, before);
  }
}

void ib_filters_run(const GArray *filters, IbRaster *raster, IbAffine view) {
  for (guint i = 0; i < filters->len; i++) {
    const IbFilter *filter = &g_array_index(filters, IbFilter, i);
    if (filter->opacity < 1 || filter->blends || filter->selection)
      run_in_part(filter, raster, view);
    else
      filter->run(filter->data, raster, ib_affine_zoom(view));
  }
}

static gboolean are_equal(const IbFilter *a, const IbFilter *b) {
  return a->digest == b->digest && a->opacity == b->opacity && a->blends == b->blends &&
         a->blend == b->blend && ib_pixels_equal(a->selection, b->selection);
}

gboolean ib_filters_equal(const GArray *these, const GArray *those) {
  if (!these || !those || these->len != those->len)
    return these == those;
  for (guint i = 0; i < these->len; i++)
    if (!are_equal(&g_array_index(these, IbFilter, i), &g_array_index(those, IbFilter, i)))
      return FALSE;
  return TRUE;
}
