/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/labeled-key.h"

/* A pixel at which a layer ends only because it was cut there, or because both keys hide the rest.
 */
typedef struct {
  IbPoint at, normal; /* the normal points out of the layer */
} IbRawEdge;

/* Returns a new array of IbRawEdge. `whole` is that layer of `key`, completed, and `map` is its
 * motion to the `other` key. */
GArray *ib_raw_edges_find(const IbRaster *whole, guint layer, const IbLabeledKey *key,
                          const IbLabeledKey *other, IbSimilarity map);
