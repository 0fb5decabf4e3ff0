/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/mask.h"
#include "core/pixels/layers/labeling.h"
#include "core/pixels/layers/outline-style.h"

/* The alpha from which a pixel hides what is behind it. */
#define IB_SOLID 0.97f

/* One key at its full size, with the layer that shows at each pixel. Layers are numbered from 1 at
 * the back, and 0 is no paint. */
typedef struct {
  IbRaster *colors;
  guint8 *layers;         /* for each pixel of `colors` */
  const IbEdgeMap *edges; /* borrowed: those of the proxy that was labelled */
  float pixel_size;       /* of that proxy */
  IbOutlineStyle outline;
} IbLabeledKey;

IbLabeledKey ib_labeled_key_new(const IbPixels *pixels, const IbLabeling *labeling, int side,
                                float pixel_size);
void ib_labeled_key_clear(IbLabeledKey *key);

static inline guint ib_labeled_key_layer(const IbLabeledKey *key, IbPoint point) {
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  IbRect rect = key->colors->rect;
  return ib_rect_has(rect, x, y) ? key->layers[ib_rect_index(rect, x, y)] : 0;
}

/* Pixels round a layer in which its anti-aliased edge is mixed with what lies behind. */
static inline float ib_labeled_key_fringe(const IbLabeledKey *key) {
  return 0.5f + (key->outline.width > 0 ? 1 : key->pixel_size);
}

/* The smallest rectangle round a layer's pixels; empty if it has none. */
IbRect ib_labeled_key_bounds(const IbLabeledKey *key, guint layer);

/* A new mask of the pixels in the window at which a layer from `first` to `last` shows. */
IbMask *ib_labeled_key_mask(const IbLabeledKey *key, IbRect window, guint first, guint last);

/* Whether the key has an edge within a pixel of the proxy. */
gboolean ib_labeled_key_has_edge(const IbLabeledKey *key, IbPoint point);
