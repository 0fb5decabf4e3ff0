/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/strokes/morph/arrival.h"
#include "core/strokes/morph/stacking.h"
#include "core/model/problem.h"

/* Stroke morphing: makes the in-betweens of two keys' strokes. Interpolating points linearly would
 * shrink whatever rotates, so edge lengths and angles are interpolated instead, within the moving
 * frame of a rigid group. This is intrinsic shape blending (Sederberg, Gao, Wang and Mu 1993).
 *
 * A tween is prepared once, or taken from tween-cache.c:
 * - strokes/match/match.h matches the strokes.
 * - morph-build.c makes a morph (morph.h) of each pair, and unmatched.c one of each other stroke.
 * - rigid-groups.c finds the morphs that move together, and arcs.c their motion in that frame.
 * - contacts.c finds where they touch, and stacking.c their z-order.
 * - smoothing.c may then match velocities with those of the neighbouring tweens.
 *
 * For each frame, morph-sample.c evaluates the morphs, joins.c restores their contacts, holes.c
 * keeps holes inside their outlines, and arrival.c grows or fades the unmatched strokes. Positions
 * are in canvas pixels, and `t` runs from 0 at the first key to 1 at the second. */
typedef struct {
  GPtrArray *morphs;       /* IbMorph */
  IbSimilarityTween frame; /* the overall motion of the strokes that move */
  gboolean arcs;           /* otherwise points move in straight lines */
  GArray *sites;           /* IbSite */
  GArray *holes;           /* IbHole */
  IbStacking *stacking;    /* one for each morph */
  IbArrival *arrivals;     /* one for each morph */
  GArray *problems;        /* IbProblem, worst first */
} IbTween;

/* `strokes` are two arrays of IbStroke; either may be empty. The strokes must outlive the tween. */
IbTween *ib_tween_new(const IbTrackArt *art, GPtrArray *const strokes[2]);
void ib_tween_free(IbTween *tween);

/* Appends an IbDrawnStroke for each stroke that shows at `t`, not sorted by depth. At 0 and 1 they
 * are the keys' strokes. `t` may overshoot a little. */
void ib_tween_draw(const IbTween *tween, float t, IbDrawing *drawing);

/* The same with lines that the caller has positioned: an IbMorphSample for each morph. The samples
 * may be modified. */
void ib_tween_draw_samples(const IbTween *tween, const GPtrArray *samples, float t,
                           IbDrawing *drawing);
