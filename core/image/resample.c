/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/resample.h"

#include "core/image/raster.h"

/* The mean colour within a box, which is transparent outside the raster. */
static IbColor mean_within(const IbRaster *raster, IbPoint low, IbPoint high) {
  IbRect rect = ib_rect_intersect(ib_rect_around((IbPoint[]){low, high}, 2, 0), raster->rect);
  IbColor sum = {0};
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      float width = MIN(high.x, x + 1) - MAX(low.x, x), height = MIN(high.y, y + 1) - MAX(low.y, y);
      sum = ib_color_add(
          sum, ib_color_scale(*ib_raster_at(raster, x, y), MAX(width, 0) * MAX(height, 0)));
    }
  return ib_color_scale(sum, 1 / ((high.x - low.x) * (high.y - low.y)));
}

IbPixels *ib_pixels_resample(const IbPixels *pixels, IbAffine map) {
  IbPoint scale = ib_point(ib_norm(map.x), ib_norm(map.y));
  if (!(MAX(scale.x, scale.y) <= IB_MOST_RESAMPLING &&
        MIN(scale.x, scale.y) * IB_MOST_RESAMPLING >= 1))
    return NULL;
  IbRect rect = ib_affine_bounds(map, pixels->rect, 1);
  IbAffine back = ib_affine_invert(map);
  IbPoint half = ib_point(0.5f / scale.x, 0.5f / scale.y);
  g_autoptr(IbRaster) raster = ib_raster_of(pixels, pixels->rect);
  g_autoptr(IbPixels) result = ib_pixels_new(rect, pixels->format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    for (int x = 0; x < rect.width; x++) {
      IbPoint centre = ib_affine_apply(back, ib_point(rect.x + x + 0.5f, y + 0.5f));
      row[x] = mean_within(raster, ib_sub(centre, half), ib_add(centre, half));
    }
    ib_pixels_set(result, rect.x, y, rect.width, row);
  }
  return ib_pixels_trim(result);
}
