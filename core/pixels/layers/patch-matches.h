/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/pixels/edges/edge-map.h"

/* A guess at how the art round one edgel of the first picture moved. */
typedef struct {
  guint edgel;
  IbSimilarity map;
} IbPatchMatch;

/* Takes `n` of the first picture's free edgels, and finds the few free edgels of the second whose
 * patches (edge-patch.h) look most like each. Returns a new array of IbPatchMatch. The patches have
 * that radius in the first picture, and the second is `zoom` times as large. */
GArray *ib_patch_matches_find(IbEdgeMap *const maps[2], guint n, float radius, float zoom);
