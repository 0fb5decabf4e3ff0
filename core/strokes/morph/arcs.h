/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* How one morph moves. Within its drawing's frame, its centre swings, and each edge turns and
 * stretches on its own, so that bends open and close without anything shrinking (Sederberg, Gao,
 * Wang and Mu, "2-D shape blending: an intrinsic solution to the vertex path problem", 1993). */
void ib_morph_set_arcs(IbMorph *morph, IbSimilarityTween frame);

/* Writes its `n` points at `t`, which may pass 0 and 1 a little. */
void ib_morph_points_at(const IbMorph *morph, float t, IbPoint *points);
