/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* A rotation that several pairs make together. A line alone cannot distinguish a rotation of 140
 * degrees from one of -40, but the face that it belongs to can. */
typedef struct {
  float angle;                /* radians */
  const IbStroke *turn_group; /* one of their strokes, which identifies the group */
} IbSharedTurn;

/* Looks for a rotation shared by all the pairs in `matches` (IbStrokeMatch), or else by all that
 * move, or else by each cluster. Maps the first stroke of each such pair to a new IbSharedTurn in
 * `turns`, which must free it. Returns the angle if all pairs share it, or else 0. */
float ib_shared_turns_find(const GArray *matches, GHashTable *turns);
