/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/strokes/match/corner-match.h"
#include "core/strokes/match/mismatch.h"

/* A point correspondence between two lines, and its cost. */
typedef struct {
  GArray *knots; /* IbKnot, once along both lines */
  IbMismatch mismatch;
} IbAlignment;

/* Finds plausible correspondences, trying each start round a closed line, and both directions
 * unless one is given. `expected` is the rotation of the neighbourhood, in radians. Returns a new
 * array of at least one IbAlignment, best first, which owns their knots. */
GArray *ib_alignments_find(const IbMeasure *const lines[2], IbDirection direction, float expected);
