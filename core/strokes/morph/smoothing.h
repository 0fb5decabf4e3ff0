/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/tween.h"

/* Smooths strokes through a key.
 *
 * Each morph keeps its own way from key to key, and is brought to the speed that it shares with its
 * neighbour in two ways: its clock changes `pace`, which keeps it on its arcs, and its points
 * `drift` by whatever speed that leaves over. */

/* A tween on one side of the key. */
typedef struct {
  IbTween *tween;
  double duration; /* milliseconds */
} IbSplineSpan;

/* How the strokes of one key arrive and leave, measured before anything is smoothed. */
typedef struct IbSpline IbSpline;

/* Both are arrays of IbSplineSpan. If `stops`, all comes to rest on the key. */
IbSpline *ib_spline_new(const GArray *arriving, const GArray *leaving, gboolean stops);

/* Changes the morphs, and frees the spline. */
void ib_spline_apply(IbSpline *spline);
