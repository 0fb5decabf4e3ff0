/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/image/texture.h"
#include "core/pixels/flow/mask.h"

/* One key compared with the other at the same points of the ground. All three cover the first
 * key's rectangle. */
typedef struct {
  guint8 (*colors[2])[4]; /* in this key and in the other; alike where that does not reach */
  IbMask *changed;        /* binary: where they differ by more than noise and resampling explain */
  IbMask *unseen;         /* binary: where the other key does not reach */
} IbDifference;

/* `pan` takes the first texture's ground to the second's. */
IbDifference *ib_difference_new(const IbTexture *own, const IbTexture *other, IbSimilarity pan);
void ib_difference_free(IbDifference *difference);

/* The colour of a pixel as it is seen, where `key` is 0 for this key and 1 for the other. */
static inline IbColor ib_difference_color(const IbDifference *difference, int key, gsize pixel) {
  const guint8 *bytes = difference->colors[key][pixel];
  return ib_color_scale((IbColor){bytes[0], bytes[1], bytes[2], bytes[3]}, 1.0f / G_MAXUINT8);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDifference, ib_difference_free)
