/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/tween.h"

/* Makes the velocity of strokes continuous through a key.
 *
 * Each morph keeps its own path between its keys, and is brought to the velocity that it shares
 * with the morph on the other side in two ways. Its clock changes `pace`, which keeps it on its
 * arcs, and its points get a `drift` for the remaining difference. Both fade by the cubic Hermite
 * basis of motion/spline.h. */

/* A tween on one side of the key. */
typedef struct {
  IbTween *tween;
  double duration; /* milliseconds */
} IbSplineSpan;

/* The velocities with which strokes reach and leave one key. Measure every key before applying any,
 * since applying changes the morphs. */
typedef struct IbSpline IbSpline;

/* Both are arrays of IbSplineSpan, whose tweens are borrowed until the spline is applied. If
 * `stops`, all strokes come to rest on the key. */
IbSpline *ib_spline_new(const GArray *arriving, const GArray *leaving, gboolean stops);

/* Sets the morphs' `pace` and `drift` at this key, and frees the spline. */
void ib_spline_apply(IbSpline *spline);
