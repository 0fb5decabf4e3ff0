/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph-sample.h"

/* A hole and the outline that it lies in, as indices of morphs. */
typedef struct {
  guint hole, outline;
} IbHole;

/* Returns a new array of IbHole, outermost first, for the moving holes among the morphs (IbMorph)
 * whose outline moves too. Round outlines are left out, since their rotation is unknown; so the
 * holes of a wheel move independently. */
GArray *ib_holes_find(const GPtrArray *morphs);

/* Translates each hole's sample so that its centre keeps its mean value coordinates within the
 * outline, blended between the keys. `samples` has an IbMorphSample for each morph. */
void ib_holes_carry(const GArray *holes, const GPtrArray *morphs, float t,
                    const GPtrArray *samples);
