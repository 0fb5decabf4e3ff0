/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track.h"
#include "core/strokes/align/contour.h"
#include "core/strokes/align/score.h"

/* Point correspondence: decides which point of a stroke goes to which point of its partner.
 *
 * A few candidates are proposed, and one cost (score.h) chooses. They start from a guess at the
 * stroke's motion: that it stays upright, turns as its shape suggests, or turns or flips with its
 * group. Each guess gives these correspondences (proposals.h) of the two contours (contour.h):
 * - anchor for anchor, if they have as many, as after copying a key and dragging its anchors;
 * - evenly by length;
 * - by position and tangent (elastic.h), and so for each half if both are symmetric. */

typedef struct {
  GArray *knots; /* IbKnot */
  IbScore score;
  gboolean mirrors;  /* it takes a clockwise outline to an anticlockwise one */
  float turn_weight; /* see ib_score_cost() */
  float discount;    /* a factor on its cost */
} IbAlignment;

/* The candidates for one pair of lines. */
typedef struct {
  IbContour *contours[2];
  IbDirection direction;
  IbSimilarity warp;
  GPtrArray *candidates; /* IbAlignment */
  GArray *guesses;       /* those that have been tried */
} IbAligner;

/* Takes over the contours. `direction` is kept to unless it is IB_DIRECTION_AUTO. `warp` is the
 * motion of the pair's neighbours, against which a point may have stayed put. */
IbAligner *ib_aligner_new(IbContour *from, IbContour *to, IbDirection direction, IbSimilarity warp);
void ib_aligner_free(IbAligner *aligner);

/* The cheapest candidate when the pair's group has been through the linear part of `map`. */
const IbAlignment *ib_aligner_best(IbAligner *aligner, IbAffine map);

/* A new array that borrows all such candidates, cheapest first. It has at least one. */
GPtrArray *ib_aligner_rank(IbAligner *aligner, IbAffine map);

float ib_alignment_cost(const IbAlignment *alignment, IbAffine map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbAligner, ib_aligner_free)
