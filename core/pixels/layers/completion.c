/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/completion.h"

/* Two pictures agree at a pixel if their colours are within this colour distance. */
#define SAME_COLOR 0.2f

/* Gets the colour at a point, and returns FALSE if that is hidden. */
static gboolean look_at(IbPartlyHidden picture, IbPoint point, IbColor *color) {
  IbRect rect = picture.colors->rect;
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  gboolean is_inside = ib_rect_has(rect, x, y);
  *color = is_inside ? *ib_raster_at(picture.colors, x, y) : (IbColor){0};
  return !is_inside || !ib_mask_has(picture.hidden, ib_rect_index(rect, x, y));
}

IbRaster *ib_complete(IbPartlyHidden picture, IbPartlyHidden other, IbAffine map, float reach) {
  IbRaster *whole = ib_raster_new(picture.colors->rect);
  gsize area = ib_rect_area(whole->rect);
  g_autoptr(IbMask) known = ib_mask_copy(picture.hidden);
  ib_mask_invert(known);
  g_autofree guint *edges = ib_mask_nearest(known);
  for (gsize i = 0; i < area; i++) {
    IbColor own = whole->colors[i] = picture.colors->colors[edges[i]], there, at_edge;
    if (edges[i] == i || !look_at(other, ib_affine_apply(map, ib_mask_point(known, i)), &there) ||
        (look_at(other, ib_affine_apply(map, ib_mask_point(known, edges[i])), &at_edge) &&
         ib_color_distance(own, at_edge) > SAME_COLOR))
      continue;
    whole->colors[i] = there;
    known->values[i] = IB_MASK_FULL;
  }

  g_autofree guint *nearest = ib_mask_nearest(known);
  for (gsize i = 0; i < area; i++) {
    float distance = ib_distance(ib_mask_point(known, i), ib_mask_point(known, nearest[i]));
    whole->colors[i] = distance <= reach ? whole->colors[nearest[i]] : (IbColor){0};
  }
  return whole;
}
