/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/picture.h"

void ib_pictures_composite(const IbPicture *pictures, guint n, IbRect row, IbColor *scratch,
                           IbColor *colors) {
  for (const IbPicture *picture = pictures; picture < pictures + n; picture++) {
    IbRect part = ib_rect_intersect(picture->pixels->rect, row);
    if (picture->opacity == 0)
      continue;
    if (picture->blend != IB_BLEND_NORMAL && !ib_blend_keeps_backdrop(picture->blend))
      for (int x = 0; x < row.width; x++)
        colors[x] = ib_rect_has(part, row.x + x, row.y) ? colors[x] : (IbColor){0};
    if (ib_rect_is_empty(part))
      continue;
    ib_pixels_get(picture->pixels, part.x, part.y, part.width, scratch);
    ib_blend_row(scratch, picture->opacity, picture->blend, part, colors + (part.x - row.x));
  }
}

IbPixels *ib_pixels_masked(IbPixels *pixels, const IbPixels *mask) {
  if (!pixels || !mask)
    return ib_pixels_ref(pixels);
  IbRect rect = ib_rect_intersect(pixels->rect, mask->rect);
  if (ib_rect_is_empty(rect))
    return NULL;
  g_autoptr(IbPixels) masked = ib_pixels_new(rect, pixels->format);
  g_autofree IbColor *row = g_new(IbColor, rect.width), *shown = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    ib_pixels_get(pixels, rect.x, y, rect.width, row);
    ib_pixels_get(mask, rect.x, y, rect.width, shown);
    for (int x = 0; x < rect.width; x++)
      row[x] = ib_color_scale(row[x], shown[x].a);
    ib_pixels_set(masked, rect.x, y, rect.width, row);
  }
  return ib_pixels_trim(masked);
}
