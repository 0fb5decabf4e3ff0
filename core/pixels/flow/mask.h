/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/rect.h"

/* A value from 0 to 255 for each pixel of a rectangle. Those of 128 and more are in the mask. */
typedef struct {
  IbRect rect;
  guint8 *values;
} IbMask;

#define IB_MASK_FULL 255

/* All values start at 0. */
IbMask *ib_mask_new(IbRect rect);
IbMask *ib_mask_copy(const IbMask *mask);
void ib_mask_free(IbMask *mask);

static inline gboolean ib_mask_has(const IbMask *mask, gsize pixel) {
  return mask->values[pixel] > IB_MASK_FULL / 2;
}

static inline gboolean ib_mask_has_point(const IbMask *mask, IbPoint point) {
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  return ib_rect_has(mask->rect, x, y) && ib_mask_has(mask, ib_rect_index(mask->rect, x, y));
}

/* The centre of the pixel with that index. */
static inline IbPoint ib_mask_point(const IbMask *mask, gsize pixel) {
  int x = (int)((guint)pixel % (guint)mask->rect.width),
      y = (int)((guint)pixel / (guint)mask->rect.width);
  return ib_point(mask->rect.x + x + 0.5f, mask->rect.y + y + 0.5f);
}

/* The distance between the pixels with those indices. */
static inline float ib_mask_distance(const IbMask *mask, gsize first, gsize second) {
  return ib_distance(ib_mask_point(mask, first), ib_mask_point(mask, second));
}

/* A new mask over another rectangle, which is 0 where that lies outside this one. */
IbMask *ib_mask_crop(const IbMask *mask, IbRect window);

void ib_mask_invert(IbMask *mask);

/* Adds the pixels of another binary mask over the same rectangle. */
void ib_mask_add(IbMask *mask, const IbMask *other);

/* Takes them away. */
void ib_mask_remove(IbMask *mask, const IbMask *other);

/* A feature transform (Danielsson 1980): a new array with the index of the nearest pixel in the
 * mask for each pixel, or the pixel's own if the mask is empty. */
guint *ib_mask_nearest(const IbMask *mask);

/* The smallest rectangle round the pixels in the mask; empty if there are none. */
IbRect ib_mask_bounds(const IbMask *mask);
gsize ib_mask_count(const IbMask *mask);

/* Each pixel takes the mean, the maximum or the minimum of a square that reaches `radius` pixels
 * each way. The last two are for binary masks, whose values are all 0 or IB_MASK_FULL. */
void ib_mask_blur(IbMask *mask, int radius);
void ib_mask_dilate(IbMask *mask, int radius);
void ib_mask_erode(IbMask *mask, int radius);

/* A new binary mask that is dilated by a disc. */
IbMask *ib_mask_grown(const IbMask *mask, float radius);

/* Keeps only the connected components that have a pixel in `seeds`. The result is binary. */
void ib_mask_keep_connected(IbMask *mask, const IbMask *seeds);

/* Numbers the connected components from 1 to `*count`, where pixels that touch at a corner are
 * connected. Returns a new array with each pixel's number, which is 0 outside the mask. */
guint *ib_mask_label(const IbMask *mask, guint *count);

/* Adds every area that the mask cuts off from the border. The result is binary. */
void ib_mask_fill_holes(IbMask *mask);

/* A morphological closing that also fills the areas which its dilation encloses. */
void ib_mask_close_and_fill(IbMask *mask, int radius);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMask, ib_mask_free)
