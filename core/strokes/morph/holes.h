/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph-sample.h"

/* A hole, and the outline that it lies in: their numbers among the morphs. */
typedef struct {
  guint hole, outline;
} IbHole;

/* An array of IbHole, outermost first, for the holes among the morphs (IbMorph) whose outline moves
 * and shows how. A round outline does not, so the holes of a wheel go their own way. */
GArray *ib_holes_find(const GPtrArray *morphs);

/* Shifts each hole's pose (IbMorphSample, one for each morph) to its place within its outline's,
 * however that bends. The place is given by mean value coordinates. */
void ib_holes_carry(const GArray *holes, const GPtrArray *morphs, float t,
                    const GPtrArray *samples);
