/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/sheet.h"

#include "core/image/color-stats.h"

/* Pixels a side: small, so that a thin line loads little else. */
#define TILE 16

/* Pixels beyond the canvas in which a larger layer is still read. */
#define MARGIN 2048

/* A colour distance that allows for the rounding of a style read from 8-bit pixels. */
#define EXPLAINED 0.06f

IbInkSheet *ib_ink_sheet_new(const IbPixels *pixels, const IbPaper *paper, IbRect canvas) {
  IbInkSheet *sheet = g_new(IbInkSheet, 1);
  sheet->pixels = pixels;
  sheet->paper = paper;
  sheet->tolerance = ib_paper_tolerance(paper);
  sheet->canvas = canvas;
  sheet->rect =
      ib_rect_union(canvas, ib_rect_intersect(pixels->rect, ib_rect_grow(canvas, MARGIN)));
  sheet->columns = (sheet->rect.width + TILE - 1) / TILE;
  sheet->rows = (sheet->rect.height + TILE - 1) / TILE;
  sheet->tiles = g_new0(IbSpot *, (gsize)sheet->columns * sheet->rows);
  return sheet;
}

void ib_ink_sheet_free(IbInkSheet *sheet) {
  for (int i = 0; i < sheet->columns * sheet->rows; i++)
    g_free(sheet->tiles[i]);
  g_free(sheet->tiles);
  g_free(sheet);
}

static IbRect tile_rect(const IbInkSheet *sheet, int index) {
  return (IbRect){sheet->rect.x + index % sheet->columns * TILE,
                  sheet->rect.y + index / sheet->columns * TILE, TILE, TILE};
}

static IbSpot *load_tile(const IbInkSheet *sheet, int index) {
  IbRect rect = tile_rect(sheet, index);
  g_autofree IbColor *ink = ib_pixels_colors(sheet->pixels, rect);
  IbSpot *spots = g_new(IbSpot, TILE * TILE);
  for (int i = 0; i < TILE * TILE; i++)
    spots[i] = (IbSpot){
        .ink = ink[i], .drawn = ib_paper_color(sheet->paper, rect.x + i % TILE, rect.y + i / TILE)};
  return spots;
}

void ib_ink_sheet_start_over(IbInkSheet *sheet) {
  for (int index = 0; index < sheet->columns * sheet->rows; index++) {
    IbRect rect = tile_rect(sheet, index);
    for (int i = 0; sheet->tiles[index] && i < TILE * TILE; i++) {
      IbSpot *spot = &sheet->tiles[index][i];
      if (!spot->last && !spot->front)
        continue;
      spot->front = spot->last;
      IbColor ground = ib_paper_color(sheet->paper, rect.x + i % TILE, rect.y + i / TILE);
      spot->explained = !ib_colors_within(spot->drawn, ground, sheet->tolerance) &&
                        ib_colors_within(spot->drawn, spot->ink, EXPLAINED);
      spot->drawn = ground;
      spot->last = 0;
    }
  }
}

/* Returns the pixel's tile. */
static int locate(const IbInkSheet *sheet, int x, int y, guint *within) {
  guint across = x - sheet->rect.x, down = y - sheet->rect.y;
  *within = down % TILE * TILE + across % TILE;
  return (int)(down / TILE * sheet->columns + across / TILE);
}

IbSpot *ib_ink_sheet_spot(IbInkSheet *sheet, int x, int y) {
  if (!ib_rect_has(sheet->canvas, x, y) &&
      !(ib_rect_has(sheet->pixels->rect, x, y) && ib_rect_has(sheet->rect, x, y)))
    return NULL;
  guint within;
  int index = locate(sheet, x, y, &within);
  if (!sheet->tiles[index])
    sheet->tiles[index] = load_tile(sheet, index);
  return &sheet->tiles[index][within];
}

const IbSpot *ib_ink_sheet_peek(const IbInkSheet *sheet, int x, int y) {
  guint within = 0;
  const IbSpot *tile =
      ib_rect_has(sheet->rect, x, y) ? sheet->tiles[locate(sheet, x, y, &within)] : NULL;
  return tile ? &tile[within] : NULL;
}
