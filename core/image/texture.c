/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/texture.h"

/* The last level's longer side is at most this many pixels, without its margin. */
#define SMALLEST_LEVEL 2

IbCuts ib_cuts_by(IbRect canvas, IbRect rect) {
  return (rect.x == canvas.x ? IB_CUT_LEFT : 0) | (rect.y == canvas.y ? IB_CUT_TOP : 0) |
         (rect.x + rect.width == canvas.x + canvas.width ? IB_CUT_RIGHT : 0) |
         (rect.y + rect.height == canvas.y + canvas.height ? IB_CUT_BOTTOM : 0);
}

static int clamp_to_cut_sides(int at, int first, int count, gboolean before, gboolean after) {
  return before && at < first ? first : after && at >= first + count ? first + count - 1 : at;
}

static void fill_margin(IbRaster *raster, IbRect inner, IbCuts cuts) {
  IbRect all = raster->rect;
  for (int y = all.y; y < all.y + all.height; y++) {
    int row = clamp_to_cut_sides(y, inner.y, inner.height, cuts & IB_CUT_TOP, cuts & IB_CUT_BOTTOM);
    for (int x = all.x; x < all.x + all.width; x++) {
      if (row == y && x == inner.x)
        x += inner.width;
      int column =
          clamp_to_cut_sides(x, inner.x, inner.width, cuts & IB_CUT_LEFT, cuts & IB_CUT_RIGHT);
      *ib_raster_at(raster, x, y) = *ib_raster_at(raster, column, row);
    }
  }
}

static GPtrArray *make_levels(const IbPixels *pixels, IbCuts cuts) {
  GPtrArray *levels = g_ptr_array_new_with_free_func((GDestroyNotify)ib_raster_free);
  IbRaster *level = ib_raster_of(pixels, ib_rect_grow(pixels->rect, IB_TEXTURE_MARGIN));
  fill_margin(level, pixels->rect, cuts);
  g_ptr_array_add(levels, level);
  for (int size = MAX(pixels->rect.width, pixels->rect.height); size > SMALLEST_LEVEL; size /= 2) {
    level = ib_raster_halve(level, IB_TEXTURE_MARGIN / 2);
    g_ptr_array_add(levels, level);
  }
  return levels;
}

IbTexture *ib_texture_new(IbPixels *pixels, IbCuts cuts) {
  IbTexture *texture = g_new(IbTexture, 1);
  *texture = (IbTexture){.pixels = ib_pixels_ref(pixels), .cuts = cuts};
  return texture;
}

void ib_texture_free(IbTexture *texture) {
  if (!texture)
    return;
  ib_pixels_unref(texture->pixels);
  ib_texture_shed(texture);
  g_free(texture);
}

void ib_texture_shed(IbTexture *texture) {
  g_clear_pointer(&texture->levels, g_ptr_array_unref);
}

const GPtrArray *ib_texture_levels(const IbTexture *texture) {
  GPtrArray **levels = &((IbTexture *)texture)->levels;
  if (g_once_init_enter(levels))
    g_once_init_leave(levels, make_levels(texture->pixels, texture->cuts));
  return *levels;
}
