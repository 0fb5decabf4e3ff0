/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/problem.h"
#include "core/strokes/morph/arrival.h"
#include "core/strokes/morph/stacking.h"

/* Stroke morphing: makes the in-betweens of two keys' strokes. Blending points straight is right
 * for small changes, but shrinks whatever turns or bends. So a few motions are proposed, one cost
 * chooses among them (strokes/align/score.h), and the choice is checked against laws.
 *
 * A tween is prepared once, or taken from tween-cache.c:
 * 1. strokes/match/match.h pairs the strokes, and strokes/align/alignment.h proposes which points
 *    of each pair (pair.h) meet.
 * 2. groups.h decides which pairs turn, flip or squash together.
 * 3. choice.h makes each pair's morph (morph.h): the cheapest alignment, with the simplest blend
 *    (blend.h) that keeps the laws (laws.h). unmatched.h moves the other strokes with those.
 * 4. contacts.h and borders.h find what must stay together, and problems.h what is still doubtful.
 *
 * smoothing.h may then match velocities with those of the neighbouring tweens. For each frame,
 * morph-sample.h evaluates the morphs, joins.h holds their contacts, arrival.h grows or fades the
 * unmatched ones, and stacking.h gives their order. Positions are in canvas pixels, and `t` runs
 * from 0 at the first key to 1 at the second. */
typedef struct {
  GPtrArray *morphs;       /* IbMorph */
  IbSimilarityTween frame; /* the overall motion of the strokes that move */
  gboolean arcs;           /* otherwise points move in straight lines */
  GArray *contacts;        /* IbContact */
  GArray *borders;         /* IbBorder */
  IbStacking *stacking;    /* one for each morph */
  IbArrival *arrivals;     /* one for each morph */
  GArray *problems;        /* IbProblem, worst first */
} IbTween;

/* `strokes` are two arrays of IbStroke; either may be empty. The strokes must outlive the tween. */
IbTween *ib_tween_new(const IbTrackArt *art, GPtrArray *const strokes[2]);
void ib_tween_free(IbTween *tween);

/* Frees only what it holds. */
void ib_tween_clear(IbTween *tween);

/* Appends an IbDrawnStroke for each stroke that shows at `t`, not sorted by depth. At 0 and 1 they
 * are the keys' strokes. `t` may overshoot a little. */
void ib_tween_draw(const IbTween *tween, float t, IbDrawing *drawing);

/* The same with lines that the caller has positioned: an IbMorphSample for each morph. The samples
 * may be modified. */
void ib_tween_draw_samples(const IbTween *tween, const GPtrArray *samples, float t,
                           IbDrawing *drawing);
