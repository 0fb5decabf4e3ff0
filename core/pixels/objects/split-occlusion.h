/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/match-state.h"

/* An object that stands alone in one key and touches another in the other, as a floor does when a
 * ball lands on it. */
typedef struct {
  IbPixels *pictures[2]; /* owned: the whole object, at its position in each key */
  float shown;           /* the share of it that is not covered where they touch */
} IbOccluded;

/* Finds such objects among the free islands, if they were moved by whole pixels or not at all.
 * Returns a new array of IbOccluded, and sets `remainders` to new pictures of the other free
 * pixels. Returns NULL, and leaves `remainders` unset, if there are none. */
GArray *ib_split_occlusions(const IbMatchState *state, IbPixels *remainders[2]);
