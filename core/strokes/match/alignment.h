/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/strokes/match/corner-match.h"
#include "core/strokes/match/mismatch.h"

/* Which point of one line becomes which of another. */
typedef struct {
  GArray *knots; /* IbKnot, once along both lines */
  IbMismatch mismatch;
} IbAlignment;

/* An array of at least one IbAlignment, best first, whatever the lines' own starts and directions.
 * `expected` is the turn, in radians, that the neighbours make. */
GArray *ib_alignments_find(const IbMeasure *const lines[2], IbDirection direction, float expected);
