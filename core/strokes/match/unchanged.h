/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-set.h"

/* Finds the strokes that are in the same place in both keys. They are still, unless they only seem
 * so because equal marks have all shifted, and some have landed where others were. */

/* The exact copy of one stroke of the first set. */
typedef struct {
  int partner;   /* an index in the second set, or -1 */
  IbPoint shift; /* 0 if it is still */
} IbStrokeCopy;

/* Whether they have the same line and style. */
gboolean ib_is_unchanged(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b);

/* Returns a new array, indexed as `from` is. Only still strokes have partners in it, and those that
 * share a shift which lands one on the place of another. */
IbStrokeCopy *ib_find_unchanged(const IbStrokeSet *from, const IbStrokeSet *to);
