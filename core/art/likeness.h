/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/art/sketch.h"

/* Finds how one drawing was moved, scaled, turned, flipped or squashed to make another. */

typedef struct {
  IbAffine map; /* from the first drawing to the second */
  float shape;  /* the intersection of their silhouettes over the union, from 0 to 1 */
  float paint;  /* the same, counting only the paint that has kept its colour */
  gboolean is_squashed;
} IbLikeness;

IbLikeness ib_likeness_under(const IbSketch *from, const IbSketch *to, IbAffine map);

/* The maps (IbLikeness) under which the silhouettes are alike. A symmetrical drawing has several.
 */
GArray *ib_find_likenesses(const IbSketch *from, const IbSketch *to);
