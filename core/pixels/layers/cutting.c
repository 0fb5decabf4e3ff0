/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/cutting.h"

#include "core/geom/affine.h"
#include "core/pixels/layers/completion.h"
#include "core/pixels/layers/matte.h"

/* The room round what shows of a layer for completing it, as a share of the drawing's size. */
#define ROOM 0.07f

/* The alpha from which a pixel hides what is behind it. */
#define SOLID 0.97f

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

  g_autofree IbSimilarity *slides = g_new(IbSimilarity, drawing->layers->len);
  for (guint i = 0; i < drawing->layers->len; i++)
    slides[i] =
        ib_similarity_then(ib_drawing_layer_pose(drawing, i, side, 0.5f),
                           ib_similarity_invert(ib_drawing_layer_pose(drawing, index, side, 0.5f)));
  return ib_partly_hidden_new(
      key, index + 1,
      ib_matte_layer(key, index + 1, window, cutting->behind[side], cutting->is_hard), slides);
}

/* Adds the raster to those behind the next layer, and returns its pixels, or NULL if it has none.
 * The key itself must gain no paint. */
static IbPixels *lay_down(const Cutting *cutting, guint layer, int side, IbRaster *whole) {
  const IbRaster *key = cutting->keys[side].colors;
  IbRect rect = ib_rect_intersect(whole->rect, key->rect);
  if (ib_rect_is_empty(rect))
    return NULL;
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, cutting->formats[side]);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    IbColor *row = ib_raster_at(whole, rect.x, y),
            *behind = ib_raster_at(cutting->behind[side], rect.x, y);
    for (int x = 0; x < rect.width; x++) {
      IbPoint point = ib_point(rect.x + x, y);
      if (ib_raster_at(key, rect.x + x, y)->a < SOLID &&
          ib_labeled_key_layer(&cutting->keys[side], point) != layer)
        row[x] = (IbColor){0};
      behind[x] = ib_color_over(row[x], behind[x]);
    }
    ib_pixels_set(pixels, rect.x, y, rect.width, row);
  }
  return ib_pixels_trim(pixels);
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
    layer->pictures[side] = lay_down(cutting, index + 1, side, whole);
    layer->raw_edges[side] =
        ib_raw_edges_find(whole, index + 1, &cutting->keys[side], &cutting->keys[!side], map);
  }
  ib_partly_hidden_clear(&parts[0]);
  ib_partly_hidden_clear(&parts[1]);
}

gboolean ib_layered_drawing_cut(IbLayeredDrawing *drawing, IbPixels *const pictures[2],
                                const IbLabeling *labeling, const float pixel_sizes[2],
                                gboolean is_hard) {
  Cutting cutting = {.is_hard = is_hard};
  for (int side = 0; side < 2; side++) {
    cutting.keys[side] = ib_labeled_key_new(pictures[side], labeling, side, pixel_sizes[side]);
    cutting.behind[side] = ib_raster_new(cutting.keys[side].colors->rect);
    cutting.formats[side] = pictures[side]->format;
  }
  for (guint i = 0; i < drawing->layers->len; i++)
    cut_layer(&cutting, drawing, i);
  for (int side = 0; side < 2; side++) {
    ib_labeled_key_clear(&cutting.keys[side]);
    ib_raster_free(cutting.behind[side]);
  }
  for (guint i = 0; i < drawing->layers->len; i++)
    if (!ib_drawing_layer(drawing, i)->pictures[0] || !ib_drawing_layer(drawing, i)->pictures[1])
      return FALSE;
  return TRUE;
}
