/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/completion.h"

/* The furthest that a colour is extruded, as a share of the drawing's size. A layer that draws
 * further away is no neighbour, but passes by. */
#define MAX_EXTRUSION 0.06f

/* The radius of the widest bay that is filled, as a share of the square root of the layer's area.
 */
#define BAY 0.3f

/* Draws a line of one colour, two pixels wide, on the hidden pixels that have no guess yet. */
static void extrude(const IbPartlyHidden *picture, IbColor color, IbPoint from, IbPoint to) {
  IbRect rect = picture->colors->rect;
  int steps = 1 + (int)ib_distance(from, to);
  for (int k = 0; k < 4 * (steps + 1); k++) {
    IbPoint at = ib_lerp(from, to, (float)(k >> 2) / steps);
    int x = (int)floorf(at.x - 0.5f) + (k & 1), y = (int)floorf(at.y - 0.5f) + (k >> 1 & 1);
    if (ib_rect_has(rect, x, y) && ib_raster_at(picture->guessed, x, y)->a < color.a)
      *ib_raster_at(picture->guessed, x, y) = color;
  }
}

IbPartlyHidden ib_partly_hidden_new(const IbLabeledKey *key, guint layer, IbRaster *colors,
                                    const IbSimilarity *slides) {
  IbRect rect = colors->rect;
  float fringe = ib_labeled_key_fringe(key),
        reach = MAX_EXTRUSION * sqrtf(ib_rect_area(key->colors->rect));
  g_autoptr(IbMask) front = ib_labeled_key_mask(key, rect, layer + 1, G_MAXUINT8);
  g_autofree guint *nearest = ib_mask_nearest(front);
  IbPartlyHidden picture = {colors, ib_mask_new(rect), ib_raster_new(rect)};
  for (gsize i = 0; i < ib_rect_area(rect) && ib_mask_has(front, nearest[i]); i++) {
    IbPoint point = ib_mask_point(front, i), edge = ib_mask_point(front, nearest[i]);
    float distance = ib_distance(point, edge);
    picture.hidden->values[i] = IB_MASK_FULL * (distance <= fringe);
    if (distance <= fringe || distance > fringe + 1 || colors->colors[i].a <= 0)
      continue;
    IbPoint to = ib_similarity_apply(slides[ib_labeled_key_layer(key, edge) - 1], edge);
    extrude(&picture, colors->colors[i], point, edge);
    if (ib_distance(edge, to) < reach)
      extrude(&picture, colors->colors[i], edge, ib_step(to, ib_unit(ib_sub(edge, point)), 1));
  }
  return picture;
}

void ib_partly_hidden_clear(IbPartlyHidden *picture) {
  ib_raster_free(picture->colors);
  ib_mask_free(picture->hidden);
  ib_raster_free(picture->guessed);
}

static IbColor color_at(const IbRaster *raster, IbPoint point, gboolean is_hard) {
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  return !ib_rect_has(raster->rect, x, y) ? (IbColor){0}
         : is_hard                        ? *ib_raster_at(raster, x, y)
                                          : ib_raster_sample(raster, point);
}

/* Fills the unknown pixels that a morphological closing adds to the paint. */
static void fill_bays(IbRaster *raster, const IbMask *unknown) {
  g_autoptr(IbMask) paint = ib_mask_new(raster->rect);
  gsize area = ib_rect_area(raster->rect);
  for (gsize i = 0; i < area; i++)
    paint->values[i] = IB_MASK_FULL * (raster->colors[i].a > 0.5f);
  int radius = (int)(BAY * sqrtf(ib_mask_count(paint)));
  g_autofree guint *nearest = ib_mask_nearest(paint);
  g_autoptr(IbMask) closed = ib_mask_crop(paint, ib_rect_grow(paint->rect, radius + 1));
  ib_mask_dilate(closed, radius);
  ib_mask_erode(closed, radius);
  for (gsize i = 0; i < area; i++)
    if (ib_mask_has(unknown, i) && ib_mask_has_point(closed, ib_mask_point(paint, i)))
      raster->colors[i] = raster->colors[nearest[i]];
}

IbRaster *ib_complete(const IbPartlyHidden *picture, const IbPartlyHidden *other, IbSimilarity map,
                      gboolean is_hard) {
  IbRaster *whole = ib_raster_new(picture->colors->rect);
  g_autoptr(IbMask) unknown = ib_mask_new(whole->rect);
  for (gsize i = 0; i < ib_rect_area(whole->rect); i++) {
    IbPoint there = ib_similarity_apply(map, ib_mask_point(unknown, i));
    if (!ib_mask_has(picture->hidden, i)) {
      whole->colors[i] = picture->colors->colors[i];
    } else if (!ib_mask_has_point(other->hidden, there)) {
      whole->colors[i] = color_at(other->colors, there, is_hard);
    } else {
      IbColor own = picture->guessed->colors[i], theirs = color_at(other->guessed, there, is_hard);
      whole->colors[i] = own.a >= theirs.a ? own : theirs;
      unknown->values[i] = IB_MASK_FULL;
    }
  }
  fill_bays(whole, unknown);
  return whole;
}
