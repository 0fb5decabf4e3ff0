/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/backing.h"

/* Pixels from the eroded fill to its edge. */
#define REACH 0.8f

IbPixels *ib_backing_new(const IbLabeledKey *key, const IbRaster *whole, const Babl *format,
                         gboolean is_hard) {
  IbRect rect = ib_rect_intersect(whole->rect, key->colors->rect);
  if (key->outline.width == 0 || ib_rect_is_empty(rect))
    return NULL;
  g_autoptr(IbMask) fill = ib_mask_new(whole->rect), inside = ib_mask_new(whole->rect);
  for (gsize i = 0; i < ib_rect_area(whole->rect); i++) {
    inside->values[i] = IB_MASK_FULL * (whole->colors[i].a >= IB_SOLID);
    fill->values[i] = IB_MASK_FULL * (whole->colors[i].a > 0.5f &&
                                      !ib_is_outline_ink(key->outline, whole->colors[i]));
  }
  ib_mask_erode(fill, 1);
  ib_mask_erode(inside, 2);
  g_autoptr(IbMask) band = ib_mask_grown(fill, key->outline.width + REACH);
  ib_mask_blur(band, !is_hard);
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, format);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize i = ib_rect_index(whole->rect, x, y);
      float alpha = ib_ramp(0.2f, 0.8f, (float)band->values[i] / IB_MASK_FULL);
      if (alpha > 0 && !ib_mask_has(inside, i) && ib_raster_at(key->colors, x, y)->a >= IB_SOLID)
        ib_pixels_set(pixels, x, y, 1, (IbColor[]){ib_color_scale(key->outline.color, alpha)});
    }
  return ib_pixels_trim(pixels);
}
