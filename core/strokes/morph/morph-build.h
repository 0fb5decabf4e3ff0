/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"
#include "core/strokes/morph/pair.h"

/* Merges the points of a pair's lines into a morph, by an alignment of theirs. It blends straight
 * until ib_morph_set_blend() is called. Free it with ib_morph_free(). */
IbMorph *ib_morph_new(const IbPair *pair, const GArray *knots);

/* The same for an unmatched stroke. `motion` takes it from its own key to where it would lie in the
 * other. */
IbMorph *ib_morph_new_unmatched(const IbStrokeMatch *partners, IbSimilarity motion);
