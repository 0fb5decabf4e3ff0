/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/match-cost.h"
#include "core/strokes/match/stroke-set.h"

/* The two stroke sets being matched, both borrowed, and the scale of the costs between them. Costs
 * are in pixels, like those of match-cost.h. */
typedef struct {
  const IbStrokeSet *from, *to;
  float spacing; /* the typical distance between neighbouring strokes of `to`, in pixels */
} IbCosts;

/* The match of one stroke of the first set. These come in arrays, indexed as that set is. */
typedef struct {
  int partner;            /* an index in the second set, or -1 */
  IbMatchCost match_cost; /* of the pair */
  gboolean is_attached;   /* an end still touches the same stroke, which fixes the direction */
  IbSimilarity warp;      /* the motion of its neighbourhood */
} IbMatch;

/* Also sets `style_floor` in the descriptors of both sets. */
IbCosts ib_costs_new(const IbStrokeSet *from, const IbStrokeSet *to);

/* The cost of leaving both `a`, moved by `warp`, and `b` unmatched. A pair must cost less. */
float ib_costs_unmatched(const IbCosts *costs, const IbStrokeDescriptor *a, IbSimilarity warp,
                         const IbStrokeDescriptor *b);

/* The whole cost of a pair, given its geometric cost. A difference in style multiplies that, so
 * only a shape that fits well changes colour. It also adds to it, unless one of the two has no
 * closer style in the other set, as in a recoloured drawing. */
float ib_costs_pair(const IbCosts *costs, const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                    float geometric);

/* Rates a motion of the whole set; lower is better, and there is no unit. `residual` is the mean,
 * from 0 to 1, of each pair's cost over its unmatched cost. Unexpected rotation and scaling
 * multiply it, so an exact copy wins at any angle, but a rough one only at a small angle. */
float ib_motion_cost(float residual, IbSimilarity whole);
