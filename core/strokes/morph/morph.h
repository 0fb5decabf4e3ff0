/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line-index.h"
#include "core/motion/similarity-tween.h"
#include "core/strokes/match/stroke-match.h"

/* One point of a morph. Index 0 is the first key and 1 the second. */
typedef struct {
  IbPoint at[2];      /* in canvas pixels */
  double u[2];        /* fractions of the arc length of the whole strokes */
  gboolean is_corner; /* in either key */
  float turn;         /* radians that the next edge rotates, within the frame */
  IbPoint drift[2];   /* velocity added at each key, in pixels per unit of t; see smoothing.h */
} IbMorphPoint;

/* How a morph's points move within its frame. See blend.h. */
typedef enum {
  IB_MORPH_STRAIGHT,
  IB_MORPH_TURNING,
  IB_MORPH_BENDING,
} IbMorphBlend;

/* Two polylines with corresponding points, and the motion from one to the other. A closed one
 * repeats its first point at the end. See morph-build.h for making one, and blend.h for evaluating
 * it. */
typedef struct {
  IbStrokeMatch partners;
  gboolean closed[2];
  gboolean folded[2]; /* that key's stroke is open, and its points go there and back */
  guint n;            /* at least 2 */
  IbMorphPoint *points;
  double *along;      /* each point's arc length from 0 to 1, averaged over the two lines */
  double shown[2][2]; /* the range of `along` that each key draws */
  float length;       /* the mean of their lengths, in pixels */
  float turn;         /* radians that the whole line rotates on the canvas */
  gboolean still;     /* no point moves by IB_SAME_POSITION or more */

  /* Set by ib_morph_set_blend(). */
  IbMorphBlend blend;
  IbSimilarityTween frame; /* the motion of its group */
  IbSimilarityTween own;   /* its own motion within that frame */
  gboolean has_free_ends;  /* bending moves its ends, which otherwise keep to its chord */

  float pace[2]; /* the rate of its own clock at each key; 1 unless smoothing.h changes it */
} IbMorph;

void ib_morph_free(IbMorph *morph);

static inline gboolean ib_morph_is_paired(const IbMorph *morph) {
  return morph->partners.strokes[0] && morph->partners.strokes[1];
}

/* Its stroke in the first key, or else that in the second. */
static inline const IbStroke *ib_morph_stroke(const IbMorph *morph) {
  return morph->partners.strokes[morph->partners.strokes[0] == NULL];
}

/* Whether every point goes in a straight line. */
static inline gboolean ib_morph_is_straight(const IbMorph *morph) {
  return morph->blend == IB_MORPH_STRAIGHT && morph->frame.angle == 0;
}

static inline gboolean ib_morph_is_closed(const IbMorph *morph) {
  return morph->closed[0] && morph->closed[1];
}

/* Sums over its corresponding points, weighted by length, for fitting a similarity from the first
 * key to the second. The total weight is its length plus one, so a dot counts too. */
IbFit ib_morph_fit(const IbMorph *morph);

/* The point at `along`, with `at` and `u` blended from its neighbours. */
IbMorphPoint ib_morph_point(const IbMorph *morph, double along);

/* The distance from a point to the morph's line in one key. `along` gets the nearest place. */
float ib_morph_nearest(const IbMorph *morph, int side, IbPoint point, double *along);

/* Its line in one key, which is open even if the morph is closed. */
IbLine *ib_morph_line(const IbMorph *morph, int side);

/* An index of those lines for an array of IbMorph. */
IbLineIndex *ib_morphs_index(const GPtrArray *morphs, int side, float reach);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMorph, ib_morph_free)
