/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/match-state.h"

/* An object that stands alone in one key and touches another in the other, as a floor does when a
 * ball lands on it. */
typedef struct {
  IbPixels *pictures[2]; /* owned: all of it, where each key has it */
  float shown;           /* the share of it that the other does not cover */
} IbOccluded;

/* Finds such objects among what is free on the board, if they were moved by whole pixels or not at
 * all. Returns an array of IbOccluded, and sets `remainders` to new pictures of all else that is free;
 * or returns NULL. */
GArray *ib_split_occlusions(const IbMatchState *state, IbPixels *remainders[2]);
