/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/thumbnail.h"

#include "core/art/key-shape.h"
#include "core/image/moments.h"

/* The number of cells along the art's diagonal. */
#define CELLS 96

/* The empty cells on each side, which leave the edge transparent after the blur. */
#define MARGIN 3

/* The most points that are drawn of one stroke. */
#define STROKE_POINTS 4096

/* How a pixel's width is divided between a cell and the next, as shares of a cell. */
typedef struct {
  int cell;
  float first, second;
} Split;

static Split split(float start, float width, int cells) {
  int cell = CLAMP((int)floorf(start), 0, cells - 2);
  float first = CLAMP(cell + 1 - start, 0, width);
  return (Split){cell, first, width - first};
}

static void add_color(IbColor *sum, IbColor color, float weight) {
  *sum = ib_color_add(*sum, ib_color_scale(color, weight));
}

static void add_square(IbRaster *raster, Split x, Split y, IbColor color) {
  IbColor *top = ib_raster_at(raster, x.cell, y.cell), *bottom = top + raster->rect.width;
  add_color(top, color, x.first * y.first);
  add_color(top + 1, color, x.second * y.first);
  add_color(bottom, color, x.first * y.second);
  add_color(bottom + 1, color, x.second * y.second);
}

static void draw_piece(IbKeyThumbnail *thumbnail, const IbPixels *pixels) {
  IbRect rect = pixels->rect, grid = thumbnail->raster->rect;
  float width = 1 / thumbnail->cell;
  g_autoptr(IbRaster) own = ib_raster_new(grid);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  g_autofree Split *columns = g_new(Split, rect.width);
  for (int x = 0; x < rect.width; x++)
    columns[x] = split((rect.x + x - thumbnail->origin.x) * width, width, grid.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    Split down = split((y - thumbnail->origin.y) * width, width, grid.height);
    ib_pixels_get(pixels, rect.x, y, rect.width, row);
    for (int x = 0; x < rect.width; x++)
      if (row[x].a > 0)
        add_square(own, columns[x], down, row[x]);
  }
  for (int i = 0; i < grid.width * grid.height; i++)
    thumbnail->raster->colors[i] =
        ib_color_over(ib_color_as_seen(own->colors[i]), thumbnail->raster->colors[i]);
}

/* Strokes are black, and a cell wide. */
static void draw_stroke(IbKeyThumbnail *thumbnail, const IbStroke *stroke) {
  IbRect grid = thumbnail->raster->rect;
  float length = MAX(stroke->measure->length / thumbnail->cell, 1);
  int n = (int)MIN(2 * length, STROKE_POINTS);
  for (int i = 0; i < n; i++) {
    IbPoint point = ib_measure_point(stroke->measure, (i + 0.5) / n);
    point = ib_scale(ib_sub(point, thumbnail->origin), 1 / thumbnail->cell);
    add_square(thumbnail->raster, split(point.x - 0.5f, 1, grid.width),
               split(point.y - 0.5f, 1, grid.height), (IbColor){.a = length / n});
  }
}

IbKeyThumbnail *ib_key_thumbnail_new(const IbKeyArt *key) {
  IbBox box;
  if (!ib_key_box(key, &box))
    return NULL;
  IbKeyThumbnail *thumbnail = g_new(IbKeyThumbnail, 1);
  float size = MAX(ib_distance(box.low, box.high), 1), cell = MAX(size / CELLS, 1);
  IbRect grid = {0, 0, (int)ceilf((box.high.x - box.low.x) / cell) + 2 * MARGIN,
                 (int)ceilf((box.high.y - box.low.y) / cell) + 2 * MARGIN};
  *thumbnail = (IbKeyThumbnail){
      ib_raster_new(grid), ib_step(box.low, ib_point(cell, cell), -MARGIN), cell, .size = size};
  for (guint i = 0; i < key->pieces->len; i++)
    draw_piece(thumbnail, ib_key_art_piece(key, i)->picture.pixels);
  for (guint i = 0; key->pieces->len == 0 && i < key->strokes->len; i++)
    draw_stroke(thumbnail, key->strokes->pdata[i]);
  ib_raster_blur(thumbnail->raster);

  IbMoments moments = {0};
  for (int y = 0; y < grid.height; y++)
    ib_moments_add_row(&moments, 0, y, grid.width, ib_raster_at(thumbnail->raster, 0, y));
  if (!(moments.mass > 0)) {
    ib_key_thumbnail_free(thumbnail);
    return NULL;
  }
  thumbnail->area = moments.mass * cell * cell;
  thumbnail->frame =
      ib_affine_then(ib_moments_frame(&moments),
                     (IbAffine){ib_point(cell, 0), ib_point(0, cell), thumbnail->origin});
  return thumbnail;
}

void ib_key_thumbnail_free(IbKeyThumbnail *thumbnail) {
  if (thumbnail)
    ib_raster_free(thumbnail->raster);
  g_free(thumbnail);
}
