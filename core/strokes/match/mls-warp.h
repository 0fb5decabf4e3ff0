/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point-tree.h"
#include "core/geom/similarity.h"

/* How the neighbourhood of any point moves, going by the strokes already paired: a similarity
 * fitted by moving least squares (Schaefer, McPhail and Warren 2006). */
typedef struct IbMlsWarp IbMlsWarp;

typedef struct {
  IbPoint centre; /* where the pair starts */

  IbFit fit;
  float weight; /* 0 leaves it out */
} IbControlPair;

/* Takes over the `n` witnesses. Those within about `reach` pixels count alike; with none, the field
 * is `fallback`. */
IbMlsWarp *ib_mls_warp_new(IbControlPair *controls, guint n, float reach, IbSimilarity fallback);
void ib_mls_warp_free(IbMlsWarp *mls);

/* Going by all witnesses but the one numbered `except`, which may be -1. */
IbSimilarity ib_mls_warp_at(const IbMlsWarp *mls, IbPoint point, int except);

/* The one similarity that fits all witnesses best. */
IbSimilarity ib_mls_warp_overall(const IbMlsWarp *mls);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMlsWarp, ib_mls_warp_free)
