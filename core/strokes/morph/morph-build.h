/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* For two strokes, or pieces of them. It moves in straight lines until it is given arcs. */
IbMorph *ib_morph_new(const IbStrokeMatch *partners);

/* For a stroke with no partner. On its other side it lies where `motion` takes it. */
IbMorph *ib_morph_new_unmatched(const IbStrokeMatch *partners, IbSimilarity motion);
