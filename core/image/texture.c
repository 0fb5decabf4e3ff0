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

/* Reads a row of level 0, which covers `all`. */
static void read_row(const IbTexture *texture, IbRect all, int y, IbColor *row) {
  IbRect inner = texture->pixels->rect;
  IbCuts cuts = texture->cuts;
  y = clamp_to_cut_sides(y, inner.y, inner.height, cuts & IB_CUT_TOP, cuts & IB_CUT_BOTTOM);
  if (!ib_rect_has(inner, inner.x, y)) {
    memset(row, 0, all.width * sizeof *row);
    return;
  }
  IbColor *first = row + IB_TEXTURE_MARGIN, *last = first + inner.width - 1;
  ib_pixels_get(texture->pixels, inner.x, y, inner.width, first);
  for (int i = 1; i <= IB_TEXTURE_MARGIN; i++) {
    first[-i] = cuts & IB_CUT_LEFT ? *first : (IbColor){0};
    last[i] = cuts & IB_CUT_RIGHT ? *last : (IbColor){0};
  }
}

static IbRaster *make_full_size(const IbTexture *texture) {
  IbRaster *level = ib_raster_new(ib_texture_level_rect(texture, 0));
  for (int y = level->rect.y; y < level->rect.y + level->rect.height; y++)
    read_row(texture, level->rect, y, ib_raster_at(level, level->rect.x, y));
  return level;
}

static IbRaster *make_half_size(const IbTexture *texture) {
  IbRect all = ib_texture_level_rect(texture, 0);
  IbRaster *half = ib_raster_new(ib_texture_level_rect(texture, 1));
  g_autoptr(IbRaster) pair = ib_raster_new((IbRect){all.x, 0, all.width, 2});
  for (int y = half->rect.y; y < half->rect.y + half->rect.height; y++) {
    pair->rect.y = 2 * y;
    read_row(texture, all, 2 * y, pair->colors);
    read_row(texture, all, 2 * y + 1, pair->colors + all.width);
    ib_raster_halve_row(pair, half, y);
  }
  return half;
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
  for (int level = 0; level < IB_MAX_LEVELS; level++)
    g_clear_pointer(&texture->levels[level], ib_raster_free);
}

guint ib_texture_count_levels(const IbTexture *texture) {
  guint count = 1;
  IbRect rect = texture->pixels->rect;
  for (int size = MAX(rect.width, rect.height); size > SMALLEST_LEVEL; size /= 2)
    count++;
  return count;
}

IbRect ib_texture_level_rect(const IbTexture *texture, guint level) {
  IbRect rect = ib_rect_grow(texture->pixels->rect, IB_TEXTURE_MARGIN);
  for (guint i = 0; i < level; i++)
    rect = ib_rect_grow(ib_rect_halve(rect), IB_TEXTURE_MARGIN / 2);
  return rect;
}

const IbRaster *ib_texture_level(const IbTexture *texture, guint level) {
  IbRaster **slot = &((IbTexture *)texture)->levels[level];
  if (g_once_init_enter(slot))
    g_once_init_leave(slot, level == 0   ? make_full_size(texture)
                            : level == 1 ? make_half_size(texture)
                                         : ib_raster_halve(ib_texture_level(texture, level - 1),
                                                           IB_TEXTURE_MARGIN / 2));
  return *slot;
}
