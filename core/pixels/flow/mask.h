/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/rect.h"

/* A value from 0 to 255 for each pixel of a rectangle. Those of 128 and more are in the mask. */
typedef struct {
  IbRect rect;
  guint8 *values;
} IbMask;

#define IB_MASK_FULL 255

/* Empty. */
IbMask *ib_mask_new(IbRect rect);
IbMask *ib_mask_copy(const IbMask *mask);
void ib_mask_free(IbMask *mask);

static inline gboolean ib_mask_has(const IbMask *mask, gsize pixel) {
  return mask->values[pixel] > IB_MASK_FULL / 2;
}

/* The smallest rectangle round the pixels in it. */
IbRect ib_mask_bounds(const IbMask *mask);
gsize ib_mask_count(const IbMask *mask);

/* Each pixel takes the mean, the greatest or the least of those within `radius` each way. The last
 * two are for masks with no values in between. */
void ib_mask_blur(IbMask *mask, int radius);
void ib_mask_dilate(IbMask *mask, int radius);
void ib_mask_erode(IbMask *mask, int radius);

/* Drops the pieces that have no pixel in `seeds`, and leaves no values in between. */
void ib_mask_keep_connected(IbMask *mask, const IbMask *seeds);

/* Takes in all that it cuts off from the border, and leaves no values in between. */
void ib_mask_fill_holes(IbMask *mask);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMask, ib_mask_free)
