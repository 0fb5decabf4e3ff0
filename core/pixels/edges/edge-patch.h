/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <stdlib.h>

#include "core/image/raster.h"

/* A patch is sampled on so many rings, of so many points. */
#define IB_PATCH_RINGS 4
#define IB_PATCH_POINTS 12

/* The colours round a point of an edge, in a frame that turns with the edge (Brown, Szeliski and
 * Winder 2005). */
typedef struct {
  guint8 channels[IB_PATCH_RINGS * IB_PATCH_POINTS * 4];
} IbEdgePatch;

/* `facing` points across the edge, and its length is the patch's radius in pixels. */
IbEdgePatch ib_edge_patch_at(const IbRaster *colors, IbPoint centre, IbPoint facing);

/* The mean difference of the channels, from 0 to 1. Each counts only by what it exceeds `least`,
 * and for no more than `most`, both of 255. */
static inline float ib_edge_patch_difference(const IbEdgePatch *a, const IbEdgePatch *b,
                                             guint8 least, guint8 most) {
  int sum = 0;
  for (gsize i = 0; i < sizeof a->channels; i++) {
    guint8 difference = MAX(a->channels[i], b->channels[i]) - MIN(a->channels[i], b->channels[i]);
    /* The compiler vectorises a sum of absolute differences. */
    sum += abs((guint8)MIN(MAX(difference, least), most) - least);
  }
  return sum / (255.0f * sizeof a->channels);
}
