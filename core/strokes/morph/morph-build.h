/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* Aligns two matched strokes, or pieces of them, and merges their points into a morph. It moves in
 * straight lines until ib_morph_set_arcs() is called. Free it with ib_morph_free(). */
IbMorph *ib_morph_new(const IbStrokeMatch *partners);

/* The same for an unmatched stroke. `motion` takes it from its own key to where it would lie in the
 * other. */
IbMorph *ib_morph_new_unmatched(const IbStrokeMatch *partners, IbSimilarity motion);
