/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/match-cost.h"
#include "core/strokes/match/stroke-set.h"

/* What a pair costs, and what a stroke with no partner does, between two crowds. */
typedef struct {
  const IbStrokeSet *from, *to;
  float spacing; /* pixels from a stroke to the next in `to`, roughly */
  float turn;    /* radians that the whole is expected to turn */
} IbCosts;

/* Also sets each sketch's `style_floor`. */
IbCosts ib_costs_new(const IbStrokeSet *from, const IbStrokeSet *to, float turn);

/* Of leaving both `a`, carried by `warp`, and `b` with no partner. */
float ib_costs_unmatched(const IbCosts *costs, const IbStrokeDescriptor *a, IbSimilarity warp,
                         const IbStrokeDescriptor *b);

/* Of pairing two that look different, when either has a better match in looks. */
float ib_costs_style(const IbCosts *costs, const IbStrokeDescriptor *a,
                     const IbStrokeDescriptor *b);

/* How unlikely a reading is, given the share of the drawing that it leaves unexplained, 0 to 1,
 * and how far it turns the whole. An exact copy wins at any angle, but a rough one only if near. */
float ib_costs_of_motion(const IbCosts *costs, float residual, IbSimilarity whole);
