/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/raster.h"

IbRaster *ib_raster_new(IbRect rect) {
  IbRaster *raster = g_new(IbRaster, 1);
  *raster = (IbRaster){rect, g_new0(IbColor, ib_rect_area(rect))};
  return raster;
}

IbRaster *ib_raster_of(const IbPixels *pixels, IbRect area) {
  IbRaster *raster = g_new(IbRaster, 1);
  *raster = (IbRaster){area, ib_pixels_colors(pixels, area)};
  return raster;
}

void ib_raster_free(IbRaster *raster) {
  if (raster)
    g_free(raster->colors);
  g_free(raster);
}

IbRaster *ib_raster_halve(const IbRaster *raster, int margin) {
  IbRect whole = raster->rect, rect = {.x = whole.x >> 1, .y = whole.y >> 1};
  rect.width = ((whole.x + whole.width + 1) >> 1) - rect.x;
  rect.height = ((whole.y + whole.height + 1) >> 1) - rect.y;
  rect = ib_rect_grow(rect, margin);
  IbRaster *half = ib_raster_new(rect);
  IbColor *color = half->colors;
  for (int y = 2 * rect.y; y < 2 * (rect.y + rect.height); y += 2)
    for (int x = 2 * rect.x; x < 2 * (rect.x + rect.width); x += 2) {
      IbColor above = ib_color_add(ib_raster_nearest(raster, x, y),
                                   ib_raster_nearest(raster, x + 1, y)),
              below = ib_color_add(ib_raster_nearest(raster, x, y + 1),
                                   ib_raster_nearest(raster, x + 1, y + 1));
      *color++ = ib_color_scale(ib_color_add(above, below), 0.25f);
    }
  return half;
}
