/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* How a morph's points get from one key to the other, within the moving frame of its group:
 * - Straight: each goes in a straight line.
 * - Turning: the line rotates as a whole, so that it keeps its size.
 * - Bending: each edge's angle and length are interpolated separately, so that bends open and close
 *   without shrinking (Sederberg, Gao, Wang and Mu 1993). */

void ib_morph_set_blend(IbMorph *morph, IbSimilarityTween frame, IbMorphBlend blend);

/* How far the morph is along its own path at `t`. That is `t` unless it has been smoothed. */
float ib_morph_clock(const IbMorph *morph, float t);

/* Writes the morph's `n` points on the canvas at `t`, which may overshoot 0 and 1 a little. */
void ib_morph_points_at(const IbMorph *morph, float t, IbPoint *points);
