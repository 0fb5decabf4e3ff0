/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* A turn that several pairs make as one. A line alone cannot tell a turn of 140 degrees from one of
 * -40, but the face that it is in can. */
typedef struct {
  float angle;                /* radians */
  const IbStroke *turn_group; /* one of their strokes, the same for all */
} IbSharedTurn;

/* Finds the turn of all the pairs (IbStrokeMatch), or else of all that move, or else of each
 * separate thing. `turns` is given an IbSharedTurn, to be freed, for the first stroke of each pair
 * that takes part in one. Returns the angle if it is the whole drawing's, or else 0. */
float ib_shared_turns_find(const GArray *matches, GHashTable *turns);
