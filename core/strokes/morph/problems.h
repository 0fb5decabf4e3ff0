/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/problem.h"
#include "core/strokes/morph/morph-sample.h"

/* Adds a problem round a pair of strokes to `problems` (IbProblem). */
void ib_problems_add(GArray *problems, IbProblemKind kind, const IbStroke *const strokes[2]);

/* Finishes the list of a tween's problems, which holds those of single pairs. It adds one where
 * strokes that touch in both keys part between them, and one where much of the drawing vanishes
 * while much else appears. It then drops those that are too small to notice, joins those that
 * overlap, and puts the largest first.
 *
 * `halfway` has an IbMorphSample for each of the tween's `morphs`. Strokes touch within `reach`
 * pixels. */
void ib_problems_finish(GArray *problems, const GPtrArray *morphs, const GPtrArray *halfway,
                        float reach);
