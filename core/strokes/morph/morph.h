/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/motion/similarity-tween.h"
#include "core/strokes/match/stroke-match.h"

/* One point of a morph. Index 0 is the first key and 1 the second. */
typedef struct {
  IbPoint at[2];
  double u[2];       /* on the strokes that it comes from */
  gboolean is_joint; /* an end, or a corner that meets a corner */
  float turn;        /* of the edge that leaves it, in radians, within the frame */
  IbPoint drift[2];  /* see spline.h */
} IbMorphPoint;

/* Two lines, point for point, and the way from one to the other. A closed one repeats its first
 * point at the end. */
typedef struct {
  IbStrokeMatch partners;
  gboolean closed[2];
  guint n; /* at least 2 */
  IbMorphPoint *points;
  double *along; /* each point's share of the way, by the mean of the two lengths */
  float length;  /* that mean */
  float turn;    /* of the whole, in radians, on the canvas */
  gboolean still;
  gboolean squashes; /* it only changes its proportions, so its edges do not turn */

  /* Set by ib_morph_set_arcs(). */
  gboolean arcs;
  IbSimilarityTween frame; /* of the drawing that it moves with */
  IbSimilarityTween own;   /* within that frame */
  float free_ends; /* 1 if its ends go where its bending takes them, 0 if they keep to its chord */

  float pace[2]; /* the speed of its own clock at each key; 1 unless a spline changes it */
} IbMorph;

void ib_morph_free(IbMorph *morph);

static inline gboolean ib_morph_is_paired(const IbMorph *morph) {
  return morph->partners.strokes[0] && morph->partners.strokes[1];
}

/* Its stroke in the first key, if it has one there. */
static inline const IbStroke *ib_morph_stroke(const IbMorph *morph) {
  return morph->partners.strokes[morph->partners.strokes[0] == NULL];
}

static inline gboolean ib_morph_is_closed(const IbMorph *morph) {
  return morph->closed[0] && morph->closed[1];
}

/* Its edges' ends, weighted by length. */
IbFit ib_morph_fit(const IbMorph *morph);

/* The point at `along`, with `at` and `u` blended from its neighbours. */
IbMorphPoint ib_morph_point(const IbMorph *morph, double along);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMorph, ib_morph_free)
