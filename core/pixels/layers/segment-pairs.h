/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/pixels/layers/segments.h"

/* A segment that has about the same colour and shape in both keys. */
typedef struct {
  int labels[2];
  IbAffine map; /* the rigid motion from the first key to the second */
} IbSegmentPair;

/* Returns a new array of the IbSegmentPair that move apart from the body, whose motion is given.
 * Segments that look alike are paired so that they move least. */
GArray *ib_segment_pairs_find(IbSegmentation *const keys[2], IbAffine body);

/* The share of a segment of key `side` that `map` takes to pixels of its own colour in the other
 * key. */
float ib_segment_agreement(IbSegmentation *const keys[2], int side, int label, IbAffine map);

/* Whether two shapes with those areas may be one limb, if the best rigid motion lays that share of
 * one on the other. */
gboolean ib_shapes_match(float overlap, gsize area, gsize other_area);
