/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/motion/similarity-tween.h"
#include "core/strokes/align/alignment.h"
#include "core/strokes/match/stroke-match.h"

/* A matched pair of strokes, from when its lines are aligned until its morph is built. */
typedef struct {
  IbStrokeMatch match;
  IbAligner *aligner;
  gboolean folded[2]; /* see IbMorph */

  /* Set by groups.h. */
  IbAffine map;            /* its linear part is what the pair's group has been through */
  IbSimilarityTween frame; /* the group's turn, if it makes one */
  gboolean is_straight;    /* the group flips or squashes, so none of its strokes turns or bends */
} IbPair;

/* An outline whose partner is a fairly straight line flattens onto it, as an eye shuts. */
IbPair *ib_pair_new(const IbStrokeMatch *match);
void ib_pair_free(IbPair *pair);

/* Whether its lines lie on each other. */
gboolean ib_pair_is_still(const IbPair *pair);

/* The `u` on a whole stroke for a `u` on its contour, which may be a piece of it, or folded. */
double ib_pair_stroke_u(const IbPair *pair, int side, double u);
