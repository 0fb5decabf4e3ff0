/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/model/track-art.h"

/* A stretch of a stroke, between two places; all of it when both are 0. */
typedef struct {
  double from, to;
} IbStrokeRange;

static inline gboolean ib_stroke_range_is_piece(IbStrokeRange range) {
  return range.to > range.from;
}

/* One stroke's way through a tween. Index 0 is the first key and 1 the second. */
typedef struct {
  const IbStroke *strokes[2]; /* one is NULL when the other has no partner */
  IbStrokeRange ranges[2];    /* when a stroke splits or merges, the piece */
  IbDirection direction;
  IbSimilarity warp; /* how its neighbours move */
  const IbStroke
      *turn_group;       /* the same for pairs that were made singly and turn as one, or NULL */
  gboolean is_round;     /* no turn of it would show */
  gboolean is_unchanged; /* it has the same line and style in both keys */
  gboolean is_limb;      /* it hangs by an end */
  gboolean is_tip;       /* it is carried on the end of another */
  gboolean is_enclosed;  /* it is alone inside an outline that moves, and ignores scenery */
  gboolean squashes;     /* with the whole drawing, so it does not turn */
} IbStrokeMatch;
