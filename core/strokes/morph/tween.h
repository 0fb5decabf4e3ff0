/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/strokes/morph/arrival.h"
#include "core/strokes/morph/stacking.h"

/* The way from one set of strokes to another. */
typedef struct {
  GPtrArray *morphs;       /* IbMorph */
  IbSimilarityTween frame; /* of all that moves */
  gboolean arcs;
  GArray *sites; /* IbSite */
  GArray *holes; /* IbHole */
  IbStacking *stacking;
  IbArrival *arrivals;
} IbTween;

/* `strokes` are two arrays of IbStroke, which the scene owns. Either may be empty. */
IbTween *ib_tween_new(const IbTrackArt *art, GPtrArray *const strokes[2]);
void ib_tween_free(IbTween *tween);

/* Appends the marks at `t`, unsorted. At 0 and 1 they are the keys' strokes. */
void ib_tween_draw(const IbTween *tween, float t, IbDrawing *drawing);

/* The same with lines that the caller has placed: an IbMorphSample for each morph, which it may
 * change. */
void ib_tween_draw_samples(const IbTween *tween, const GPtrArray *samples, float t,
                           IbDrawing *drawing);
