/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/problem.h"
#include "core/strokes/morph/morph.h"
#include "core/strokes/morph/pair.h"

/* Chooses the morph for a pair whose group is known. It takes the pair's cheapest alignment, and
 * the simplest blend that keeps the line's length. If that breaks a law (laws.h), the next
 * alignments are tried. Unless `turns`, every point goes straight. What is still doubtful about the
 * result is added to `problems` (IbProblem). */
IbMorph *ib_morph_choose(const IbPair *pair, gboolean turns, GArray *problems);
