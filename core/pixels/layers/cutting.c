/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/cutting.h"

#include "core/geom/affine.h"
#include "core/pixels/layers/backing.h"
#include "core/pixels/layers/border-ownership.h"
#include "core/pixels/layers/completion.h"
#include "core/pixels/layers/matte.h"

/* The room round what shows of a layer for completing it, as a share of the drawing's size. */
#define ROOM 0.07f

/* The colour distance at which a pixel of a key has been lost. */
#define OTHER_COLOR 0.2f

/* The two keys, while they are taken apart from the back. */
typedef struct {
  IbLabeledKey keys[2];
  IbRaster *behind[2]; /* the layers so far, composited */
  const Babl *formats[2];
  gboolean is_hard;
} Cutting;

static IbSimilarity motion_of(const IbLayeredDrawing *drawing, guint index, int side) {
  IbSimilarity map = g_array_index(drawing->articulation, IbArticulatedPart,
                                   ib_drawing_layer(drawing, index)->part)
                         .map;
  return side ? ib_similarity_invert(map) : map;
}

static IbPartlyHidden take_out(const Cutting *cutting, const IbLayeredDrawing *drawing, guint index,
                               int side, const IbRect bounds[2]) {
  const IbLabeledKey *key = &cutting->keys[side];
  IbRect window = bounds[side];
  if (!ib_rect_is_empty(bounds[!side]))
    window = ib_rect_union(
        window, ib_affine_bounds(ib_affine_of(motion_of(drawing, index, !side)), bounds[!side], 0));
  window = ib_rect_grow(window, 3 + (int)(ROOM * sqrtf(ib_rect_area(key->colors->rect))));

  return ib_partly_hidden_new(
      key, index + 1,
      ib_matte_layer(key, index + 1, window, cutting->behind[side], cutting->is_hard));
}

/* Returns the raster's pixels, or NULL if it has none. The key itself must gain no paint. */
static IbPixels *picture_of(const Cutting *cutting, guint layer, int side, const IbRaster *whole) {
  const IbLabeledKey *key = &cutting->keys[side];
  IbRect rect = ib_rect_intersect(whole->rect, key->colors->rect);
  if (ib_rect_is_empty(rect))
    return NULL;
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, cutting->formats[side]);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    for (int x = rect.x; x < rect.x + rect.width; x++)
      row[x - rect.x] = ib_color_scale(*ib_raster_at(whole, x, y),
                                       ib_raster_at(key->colors, x, y)->a >= IB_SOLID ||
                                           ib_labeled_key_layer(key, ib_point(x, y)) == layer);
    ib_pixels_set(pixels, rect.x, y, rect.width, row);
  }
  return ib_pixels_trim(pixels);
}

static void lay_down(IbRaster *behind, const IbPixels *picture) {
  IbRect rect = picture->rect;
  g_autoptr(IbRaster) top = ib_raster_of(picture, rect);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      *ib_raster_at(behind, x, y) =
          ib_color_over(*ib_raster_at(top, x, y), *ib_raster_at(behind, x, y));
}

/* The share of a key's paint that the layers do not add up to. A sliver along an edge is no loss.
 */
static float share_lost(const Cutting *cutting, int side) {
  const IbRaster *key = cutting->keys[side].colors;
  g_autoptr(IbMask) lost = ib_mask_new(key->rect);
  float paint = 1;
  for (gsize i = 0; i < ib_rect_area(key->rect); i++) {
    paint += key->colors[i].a;
    lost->values[i] =
        IB_MASK_FULL *
        (ib_color_distance(key->colors[i], cutting->behind[side]->colors[i]) > OTHER_COLOR);
  }
  ib_mask_blur(lost, 1);
  return ib_mask_count(lost) / paint;
}

static void cut_layer(const Cutting *cutting, const IbLayeredDrawing *drawing, guint index) {
  IbRect bounds[] = {ib_labeled_key_bounds(&cutting->keys[0], index + 1),
                     ib_labeled_key_bounds(&cutting->keys[1], index + 1)};
  if (ib_rect_is_empty(bounds[0]) && ib_rect_is_empty(bounds[1]))
    return;
  IbPartlyHidden parts[] = {take_out(cutting, drawing, index, 0, bounds),
                            take_out(cutting, drawing, index, 1, bounds)};
  IbDrawingLayer *layer = ib_drawing_layer(drawing, index);
  for (int side = 0; side < 2; side++) {
    IbSimilarity map = motion_of(drawing, index, side);
    g_autoptr(IbRaster) whole = ib_complete(&parts[side], &parts[!side], map, cutting->is_hard);
    layer->pictures[side] = picture_of(cutting, index + 1, side, whole);
    layer->backings[side] =
        ib_backing_new(&cutting->keys[side], whole, cutting->formats[side], cutting->is_hard);
    layer->raw_edges[side] =
        ib_raw_edges_find(whole, index + 1, &cutting->keys[side], &cutting->keys[!side], map);
  }
  for (int side = 0; side < 2; side++)
    if (layer->pictures[0] && layer->pictures[1])
      lay_down(cutting->behind[side], layer->pictures[side]);
  ib_partly_hidden_clear(&parts[0]);
  ib_partly_hidden_clear(&parts[1]);
}

void ib_layered_drawing_cut(IbLayeredDrawing *drawing, IbPixels *const pictures[2],
                            const IbLabeling *labeling, const float pixel_sizes[2],
                            gboolean is_hard) {
  Cutting cutting = {.is_hard = is_hard};
  for (int side = 0; side < 2; side++) {
    cutting.keys[side] = ib_labeled_key_new(pictures[side], labeling, side, pixel_sizes[side]);
    ib_assign_borders(&cutting.keys[side], drawing->layers->len);
    cutting.behind[side] = ib_raster_new(cutting.keys[side].colors->rect);
    cutting.formats[side] = pictures[side]->format;
  }
  for (guint i = 0; i < drawing->layers->len; i++)
    cut_layer(&cutting, drawing, i);
  for (int side = 0; side < 2; side++) {
    drawing->loss = fmaxf(drawing->loss, share_lost(&cutting, side));
    ib_labeled_key_clear(&cutting.keys[side]);
    ib_raster_free(cutting.behind[side]);
  }
}
