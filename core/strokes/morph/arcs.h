/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* Makes the morph move in arcs within `frame`, the motion of its rigid group. Its centre follows a
 * similarity tween, and each edge's angle and length are interpolated separately, so that bends
 * open and close without shrinking (Sederberg, Gao, Wang and Mu, "2-D shape blending: an intrinsic
 * solution to the vertex path problem", 1993). */
void ib_morph_set_arcs(IbMorph *morph, IbSimilarityTween frame);

/* Writes the morph's `n` points on the canvas at `t`, which may overshoot 0 and 1 a little. */
void ib_morph_points_at(const IbMorph *morph, float t, IbPoint *points);
