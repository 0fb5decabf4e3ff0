/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/problem.h"
#include "core/strokes/morph/morph.h"

/* Finishes the list of a tween's problems (IbProblem), which holds those of its pairs. It adds one
 * where much of the drawing vanishes while much else appears, drops those that are too small to
 * notice, joins those that overlap, and puts the largest first. `morphs` are all the tween's. */
void ib_problems_finish(GArray *problems, const GPtrArray *morphs);
