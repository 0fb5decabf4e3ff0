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
} IbLikeness;

/* Place plus shape, in whichever direction and from whichever start suits, once `warp` has carried
 * `a`. Any cost over `enough` may be given as G_MAXFLOAT. */
IbLikeness ib_likeness(const IbSketch *a, IbSimilarity warp, const IbSketch *b, float enough);

/* The same for two open strokes in a given direction. */
IbLikeness ib_likeness_directed(const IbSketch *a, IbSimilarity warp, const IbSketch *b,
                                gboolean reversed);

/* Whether the two ends could be one joint to swing about: one hangs by it, or they coincide. */
gboolean ib_is_hinge(const IbSketch *a, int end, const IbSketch *b, int other_end);

/* The likeness of a limb: `a`, already turned by `turn`, swung about its `end` to lie along `b`. */
IbLikeness ib_likeness_swung(const IbSketch *a, IbPoint turn, int end, const IbSketch *b,
                             int other_end);

/* The same about whichever end of `b` is a hinge, plus how far that is from `joint`. */
IbLikeness ib_likeness_hinged(const IbSketch *a, IbPoint turn, int end, IbPoint joint,
                              const IbSketch *b);

/* Shape alone, wherever and however turned; the cost is a share of their size. */
IbLikeness ib_likeness_of_shape(const IbSketch *a, const IbSketch *b);

/* The pairs of samples that meet. */
IbFit ib_likeness_fit(const IbSketch *a, const IbSketch *b, IbLikeness likeness);

/* 0 for the same look, and about 1 for another colour. */
float ib_style_difference(const IbStyle *a, const IbStyle *b);
