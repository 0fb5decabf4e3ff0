/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* A morph's z-order. Index 0 holds for the first half of the tween, and 1 for the second, so the
 * order changes at most once. */
typedef struct {
  double depths[2];       /* as a rank in that key */
  const IbPath *paths[2]; /* see IbDrawnStroke */
  const IbMorph *shape;   /* the same for all that fill together */
} IbStacking;

/* Returns an IbStacking for each of the morphs (IbMorph), to be freed with g_free(). */
IbStacking *ib_stacking_find(const GPtrArray *morphs);
