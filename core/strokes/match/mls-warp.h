/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point-tree.h"
#include "core/geom/similarity.h"

/* A smooth warp from one key to the other. At each point it is a similarity, fitted by moving least
 * squares to the nearby pairs of strokes (Schaefer, McPhail and Warren 2006). */
typedef struct IbMlsWarp IbMlsWarp;

/* One pair of matched strokes that steers the warp. */
typedef struct {
  IbPoint centre; /* in the key that is warped */
  IbFit fit;      /* the pair's corresponding points */
  float weight;   /* 0 leaves it out */
} IbControlPair;

/* Takes ownership of the `n` control pairs. Those within about `reach` pixels of a point have
 * similar weights there. Where no pair has any weight, the warp is `fallback`. */
IbMlsWarp *ib_mls_warp_new(IbControlPair *controls, guint n, float reach, IbSimilarity fallback);
void ib_mls_warp_free(IbMlsWarp *mls);

/* The similarity at `point`, leaving out the control pair of index `except`, which may be -1. */
IbSimilarity ib_mls_warp_at(const IbMlsWarp *mls, IbPoint point, int except);

/* The single similarity that best fits all the control pairs. */
IbSimilarity ib_mls_warp_overall(const IbMlsWarp *mls);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMlsWarp, ib_mls_warp_free)
