/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/buffer.h"

#include "core/image/color-stats.h"

/* The side of a tile in pixels. It is small, so that a thin line loads little else. */
#define TILE 16

/* A layer that is larger than the canvas is read up to this many pixels beyond it. */
#define MARGIN 2048

/* A colour distance that allows for the rounding of a style read from 8-bit pixels. */
#define EXPLAINED 0.06f

IbInkBuffer *ib_ink_buffer_new(const IbPixels *pixels, const IbPaper *paper, IbRect canvas) {
  IbInkBuffer *buffer = g_new0(IbInkBuffer, 1);
  buffer->pixels = pixels;
  buffer->paper = paper;
  buffer->tolerance = ib_paper_tolerance(paper);
  buffer->canvas = canvas;
  buffer->rect =
      ib_rect_union(canvas, ib_rect_intersect(pixels->rect, ib_rect_grow(canvas, MARGIN)));
  buffer->columns = (buffer->rect.width + TILE - 1) / TILE;
  buffer->rows = (buffer->rect.height + TILE - 1) / TILE;
  buffer->tiles = g_new0(IbInkPixel *, (gsize)buffer->columns * buffer->rows);
  return buffer;
}

void ib_ink_buffer_free(IbInkBuffer *buffer) {
  for (int i = 0; i < buffer->columns * buffer->rows; i++)
    g_free(buffer->tiles[i]);
  g_free(buffer->tiles);
  g_free(buffer);
}

static IbRect tile_rect(const IbInkBuffer *buffer, int index) {
  return (IbRect){buffer->rect.x + index % buffer->columns * TILE,
                  buffer->rect.y + index / buffer->columns * TILE, TILE, TILE};
}

static IbInkPixel *load_tile(const IbInkBuffer *buffer, int index) {
  IbRect rect = tile_rect(buffer, index);
  g_autofree IbColor *ink = ib_pixels_colors(buffer->pixels, rect);
  IbInkPixel *tile = g_new(IbInkPixel, TILE * TILE);
  for (int i = 0; i < TILE * TILE; i++)
    tile[i] =
        (IbInkPixel){.ink = ink[i],
                     .drawn = ib_paper_color(buffer->paper, rect.x + i % TILE, rect.y + i / TILE)};
  return tile;
}

void ib_ink_buffer_next_pass(IbInkBuffer *buffer) {
  for (int index = 0; index < buffer->columns * buffer->rows; index++) {
    IbRect rect = tile_rect(buffer, index);
    for (int i = 0; buffer->tiles[index] && i < TILE * TILE; i++) {
      IbInkPixel *pixel = &buffer->tiles[index][i];
      if (!pixel->top && !pixel->previous_top)
        continue;
      pixel->previous_top = pixel->top;
      IbColor background = ib_paper_color(buffer->paper, rect.x + i % TILE, rect.y + i / TILE);
      pixel->explained = !ib_colors_within(pixel->drawn, background, buffer->tolerance) &&
                         ib_colors_within(pixel->drawn, pixel->ink, EXPLAINED);
      pixel->drawn = background;
      pixel->top = 0;
    }
  }
}

/* Returns the index of the pixel's tile, and sets its index within that. */
static int locate(const IbInkBuffer *buffer, int x, int y, guint *within) {
  guint across = x - buffer->rect.x, down = y - buffer->rect.y;
  *within = down % TILE * TILE + across % TILE;
  return (int)(down / TILE * buffer->columns + across / TILE);
}

IbInkPixel *ib_ink_buffer_pixel(IbInkBuffer *buffer, int x, int y) {
  if (!ib_rect_has(buffer->canvas, x, y) &&
      !(ib_rect_has(buffer->pixels->rect, x, y) && ib_rect_has(buffer->rect, x, y)))
    return NULL;
  guint within;
  int index = locate(buffer, x, y, &within);
  if (!buffer->tiles[index])
    buffer->tiles[index] = load_tile(buffer, index);
  return &buffer->tiles[index][within];
}

const IbInkPixel *ib_ink_buffer_peek(const IbInkBuffer *buffer, int x, int y) {
  guint within = 0;
  const IbInkPixel *tile =
      ib_rect_has(buffer->rect, x, y) ? buffer->tiles[locate(buffer, x, y, &within)] : NULL;
  return tile ? &tile[within] : NULL;
}
