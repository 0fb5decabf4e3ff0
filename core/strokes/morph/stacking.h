/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* Where a morph lies among the others. Index 0 holds for the first half of the tween, and 1 for the
 * second, so the order changes at most once. */
typedef struct {
  double depths[2];       /* as a rank in that key */
  const IbPath *paths[2]; /* see IbDrawnStroke */
  const IbMorph *shape;   /* the same for all that fill together */
} IbStacking;

/* One for each of the morphs (IbMorph). */
IbStacking *ib_stacking_find(const GPtrArray *morphs);
