/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/patch-matches.h"

/* An edgel in each picture, and from 0 to 1 how well they fit. */
typedef struct {
  IbPoint at[2];
  guint edgels[2]; /* their indices, which only the search for parts uses */
  float weight;
} IbEdgelPair;

/* Some of the first picture's edges, which move as one on to the second's. */
typedef struct {
  IbSimilarity map;
  GArray *pairs;         /* IbEdgelPair; owned */
  gboolean is_unmatched; /* one picture has its edges, and they are paired with where they move */
} IbRigidPart;

/* Where one of a part's pairs lies in the picture on that side. */
static inline IbPoint ib_rigid_part_point(const IbRigidPart *part, guint pair, int side) {
  return g_array_index(part->pairs, IbEdgelPair, pair).at[side];
}

/* Grows guesses into rigid parts by iterative closest points, over a region that spreads along the
 * edges for as long as they fit (Stewart, Tsai and Roysam 2003). */
typedef struct IbEdgeAligner IbEdgeAligner;

/* It borrows the maps. `size` is that of the drawing in pixels. */
IbEdgeAligner *ib_edge_aligner_new(IbEdgeMap *const maps[2], float size);
void ib_edge_aligner_free(IbEdgeAligner *aligner);

/* The part has few pairs, or none, if the guess was wrong. Its scale stays near the guess's. */
IbRigidPart ib_edge_aligner_grow(IbEdgeAligner *aligner, IbPatchMatch guess);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbEdgeAligner, ib_edge_aligner_free)
