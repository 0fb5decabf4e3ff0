/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/overlay.h"

#include <string.h>

static IbRect extent(const IbPicture *picture) {
  return picture->pixels && picture->opacity > 0 ? picture->pixels->rect : (IbRect){0};
}

/* Adds the picture's share of the one-pixel-high `row` to `sum`. */
static void add_row(const IbPicture *picture, IbRect row, IbColor *scratch, IbColor *sum) {
  IbRect part = ib_rect_intersect(extent(picture), row);
  if (ib_rect_is_empty(part))
    return;
  ib_pixels_get(picture->pixels, part.x, part.y, part.width, scratch);
  sum += part.x - row.x;
  for (int i = 0; i < part.width; i++)
    sum[i] = ib_color_add(sum[i], ib_color_scale(scratch[i], picture->opacity));
}

void ib_render_overlay(const IbOverlay *overlay, IbCanvas *canvas) {
  const IbPicture *pictures = overlay->pictures;
  IbRect area =
      ib_rect_intersect(ib_rect_union(extent(&pictures[0]), extent(&pictures[1])), canvas->rect);
  IbBlend blend = pictures[pictures[1].opacity > pictures[0].opacity].blend;
  g_autofree IbColor *sum = g_new(IbColor, area.width);
  g_autofree IbColor *scratch = g_new(IbColor, area.width);

  for (int y = area.y; y < area.y + area.height; y++) {
    memset(sum, 0, area.width * sizeof *sum);
    for (int side = 0; side < 2; side++)
      add_row(&pictures[side], (IbRect){area.x, y, area.width, 1}, scratch, sum);
    ib_blend_row(sum, 1, blend, area.width, ib_canvas_touch(canvas, area.x, y, area.width));
  }
}
