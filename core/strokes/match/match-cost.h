/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/strokes/match/descriptor.h"

/* What a pixel between a limb's joint and where it was expected costs. */
#define IB_JOINT_WEIGHT 1.5f

/* How well one stroke would do as another's partner. */
typedef struct {
  float cost;        /* pixels; 0 for the same stroke in the same place */
  int start;         /* which samples meet: the step round a closed stroke at which they start, */
  gboolean reversed; /* and whether they run against each other */
  gboolean hinged;   /* the cost is that of swinging about an end */
} IbMatchCost;

/* Place plus shape, in whichever direction and from whichever start suits, once `warp` has carried
 * `a`. Any cost over `limit` may be given as G_MAXFLOAT. */
IbMatchCost ib_match_cost(const IbStrokeDescriptor *a, IbSimilarity warp,
                          const IbStrokeDescriptor *b, float limit);

/* The same for two open strokes in a given direction. */
IbMatchCost ib_match_cost_directed(const IbStrokeDescriptor *a, IbSimilarity warp,
                                   const IbStrokeDescriptor *b, gboolean reversed);

/* Whether the two ends could be one joint to swing about: one hangs by it, or they coincide. */
gboolean ib_is_hinge(const IbStrokeDescriptor *a, int end, const IbStrokeDescriptor *b,
                     int other_end);

/* The likeness of a limb: `a`, already turned by `turn`, swung about its `end` to lie along `b`. */
IbMatchCost ib_match_cost_about_end(const IbStrokeDescriptor *a, IbPoint turn, int end,
                                    const IbStrokeDescriptor *b, int other_end);

/* The same about whichever end of `b` is a hinge, plus how far that is from `joint`. */
IbMatchCost ib_match_cost_hinged(const IbStrokeDescriptor *a, IbPoint turn, int end, IbPoint joint,
                                 const IbStrokeDescriptor *b);

/* Shape alone, wherever and however turned; the cost is a share of their size. */
IbMatchCost ib_match_cost_of_shape(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b);

/* The pairs of samples that meet. */
IbFit ib_match_cost_fit(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                        IbMatchCost match_cost);

/* 0 for the same look, and about 1 for another colour. */
float ib_style_difference(const IbStyle *a, const IbStyle *b);
