/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/ground/inpaint.h"

/* The Gauss-Seidel sweeps at each size. */
#define SWEEPS 8

static void relax(IbRaster *colors, const IbMask *hole) {
  IbRect rect = colors->rect;
  gsize i = 0;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++, i++)
      if (ib_mask_has(hole, i))
        colors->colors[i] =
            ib_color_scale(ib_color_add(ib_color_add(ib_raster_nearest(colors, x - 1, y),
                                                     ib_raster_nearest(colors, x + 1, y)),
                                        ib_color_add(ib_raster_nearest(colors, x, y - 1),
                                                     ib_raster_nearest(colors, x, y + 1))),
                           0.25f);
}

/* Gives each pixel of `half` the mean of its block's known colours. `half_hole` counts them at
 * first. */
static void halve(const IbRaster *colors, const IbMask *hole, IbRaster *half, IbMask *half_hole) {
  gsize width = colors->rect.width;
  for (gsize i = 0; i < ib_rect_area(colors->rect); i++) {
    gsize block = i / width / 2 * half->rect.width + i % width / 2;
    if (!ib_mask_has(hole, i))
      half->colors[block] =
          ib_color_mix(half->colors[block], colors->colors[i], 1.0f / ++half_hole->values[block]);
  }
  for (gsize i = 0; i < ib_rect_area(half->rect); i++)
    half_hole->values[i] = IB_MASK_FULL * (half_hole->values[i] == 0);
}

void ib_inpaint(IbRaster *colors, const IbMask *hole) {
  IbRect rect = colors->rect, half_rect = {0, 0, (rect.width + 1) / 2, (rect.height + 1) / 2};
  g_autoptr(IbRaster) half = ib_raster_new(half_rect);
  g_autoptr(IbMask) half_hole = ib_mask_new(half_rect);
  halve(colors, hole, half, half_hole);
  if (ib_rect_area(half_rect) > 1)
    ib_inpaint(half, half_hole);
  for (gsize i = 0; i < ib_rect_area(rect); i++)
    if (ib_mask_has(hole, i))
      colors->colors[i] = ib_raster_sample(
          half, ib_scale(ib_sub(ib_mask_point(hole, i), ib_point(rect.x, rect.y)), 0.5f));
  for (int sweep = 0; sweep < SWEEPS; sweep++)
    relax(colors, hole);
}
