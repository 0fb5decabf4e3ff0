/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/strokes/match/descriptor.h"

/* The cost of each pixel between a limb's joint and its predicted position. */
#define IB_JOINT_WEIGHT 1.5f

/* The geometric cost of matching two strokes, and the correspondence of samples that gives it. */
typedef struct {
  float cost;        /* pixels; 0 for the same shape in the same position */
  int start;         /* the index in a closed stroke's `ring` at which its samples start */
  gboolean reversed; /* the samples correspond in opposite directions */
  gboolean hinged;   /* the cost is that of swinging about an end */
} IbMatchCost;

/* The mean distance between the samples of `a`, moved by `warp`, and those of `b`, plus a term for
 * their difference in shape. It chooses the direction and start. A cost over `limit` may be
 * returned as G_MAXFLOAT. */
IbMatchCost ib_match_cost(const IbStrokeDescriptor *a, IbSimilarity warp,
                          const IbStrokeDescriptor *b, float limit);

/* The same for two open strokes in a given direction. */
IbMatchCost ib_match_cost_directed(const IbStrokeDescriptor *a, IbSimilarity warp,
                                   const IbStrokeDescriptor *b, gboolean reversed);

/* Whether the two ends could be one joint to swing about: both touch something and one stroke hangs
 * by it, or they coincide. Always FALSE for closed strokes. */
gboolean ib_is_hinge(const IbStrokeDescriptor *a, int end, const IbStrokeDescriptor *b,
                     int other_end);

/* The cost of a limb's swing: `a` is multiplied by the complex factor `turn`, and then rotated
 * about its `end` to lie along `b`. The distance between the two ends is not counted. */
IbMatchCost ib_match_cost_about_end(const IbStrokeDescriptor *a, IbPoint turn, int end,
                                    const IbStrokeDescriptor *b, int other_end);

/* The same about the better end of `b`, plus that end's distance from the predicted `joint`. The
 * cost is G_MAXFLOAT if neither end is a hinge near the joint. */
IbMatchCost ib_match_cost_hinged(const IbStrokeDescriptor *a, IbPoint turn, int end, IbPoint joint,
                                 const IbStrokeDescriptor *b);

/* Compares shape alone, ignoring position, rotation and scale. This cost is a share of the radius
 * of `b`, and not in pixels. */
IbMatchCost ib_match_cost_of_shape(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b);

/* The corresponding samples, on the canvas, as sums for fitting a similarity. */
IbFit ib_match_cost_fit(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                        IbMatchCost match_cost);

/* 0 for styles that look alike. Another colour adds up to 1, and another width up to a half. */
float ib_style_difference(const IbStyle *a, const IbStyle *b);
