/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/model/track-art.h"

/* An interval of a stroke, in fractions of its arc length. On a closed stroke it may run past 0 or
 * 1. Both are 0 for the whole stroke. */
typedef struct {
  double from, to;
} IbStrokeRange;

static inline gboolean ib_stroke_range_is_piece(IbStrokeRange range) {
  return range.to > range.from;
}

/* A stroke of the first key (index 0) and the stroke of the second (index 1) that it becomes. The
 * strokes are borrowed. */
typedef struct {
  const IbStroke *strokes[2]; /* one is NULL when the other has no partner */
  IbStrokeRange ranges[2];    /* when a stroke splits or merges, the piece */
  IbDirection direction;
  IbSimilarity warp;    /* the motion of its neighbourhood, from the first key */
  gboolean is_limb;     /* it swings about one end */
  gboolean extends;     /* one stroke is a piece of the other, whose rest is drawn on or off */
  gboolean is_copy[2];  /* that stroke is in another pair too, as a whole */
  gboolean is_forced;   /* the user said that it has no partner */
  gboolean is_enclosed; /* it is unmatched inside a moving outline, and ignores still strokes */
} IbStrokeMatch;
