/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/raster.h"

IbRaster *ib_raster_new(IbRect rect) {
  IbRaster *raster = g_new(IbRaster, 1);
  *raster = (IbRaster){rect, g_new0(IbColor, ib_rect_area(rect))};
  return raster;
}

IbRaster *ib_raster_copy(const IbRaster *raster) {
  IbRaster *copy = g_new(IbRaster, 1);
  *copy = (IbRaster){raster->rect,
                     g_memdup2(raster->colors, ib_rect_area(raster->rect) * sizeof(IbColor))};
  return copy;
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

void ib_raster_halve_row(const IbRaster *raster, IbRaster *half, int y) {
  IbRect rect = raster->rect;
  int last_row = rect.y + rect.height - 1;
  const IbColor *above = ib_raster_at(raster, rect.x, CLAMP(2 * y, rect.y, last_row)),
                *below = ib_raster_at(raster, rect.x, CLAMP(2 * y + 1, rect.y, last_row));
  IbColor *color = ib_raster_at(half, half->rect.x, y);
  for (int x = 2 * half->rect.x - rect.x, i = 0; i < half->rect.width; x += 2, i++) {
    int left = CLAMP(x, 0, rect.width - 1), right = CLAMP(x + 1, 0, rect.width - 1);
    color[i] = ib_vector_color(((ib_color_vector(above + left) + ib_color_vector(above + right)) +
                                (ib_color_vector(below + left) + ib_color_vector(below + right))) *
                               0.25f);
  }
}

IbRaster *ib_raster_halve(const IbRaster *raster, int margin) {
  IbRaster *half = ib_raster_new(ib_rect_grow(ib_rect_halve(raster->rect), margin));
  for (int y = half->rect.y; y < half->rect.y + half->rect.height; y++)
    ib_raster_halve_row(raster, half, y);
  return half;
}

/* Blurs between colours that are `stride` apart. */
static void blur_along(IbRaster *raster, gsize stride) {
  gsize n = ib_rect_area(raster->rect);
  g_autofree IbColor *sharp = g_memdup2(raster->colors, n * sizeof(IbColor));
  for (gsize i = stride; i + stride < n; i++)
    raster->colors[i] =
        ib_color_mix(sharp[i], ib_color_mix(sharp[i - stride], sharp[i + stride], 0.5f), 0.5f);
}

void ib_raster_blur(IbRaster *raster) {
  blur_along(raster, 1);
  blur_along(raster, raster->rect.width);
}
